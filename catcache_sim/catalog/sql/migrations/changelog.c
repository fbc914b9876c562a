#include "catalog/sql/migrations/changelog.h"

#include "catalog/sql/migrations/file_names.h"
#include "input/lines.h"
#include "support/region.h"
#include "support/system/text.h"

#include <expat.h>
#include <jansson.h>
#include <unistd.h>
#include <yaml.h>

#define ROOT "databaseChangeLog"

enum {
    MOST_DEPTH = 100
};

bool is_changelog(const char *path)
{
    if (!file_name_has_extension(basename(path), "xml|yaml|yml|json") || access(path, R_OK) != 0 ||
        !is_regular_file(path))
        return false;
    struct lines *lines = lines_open(source_from_file(path));
    const char *start = lines_peek(lines);
    bool is_one = false;
    for (const char *at = start; !is_one && (at = strstr(at, ROOT)) != NULL; at++) {
        const bool opens_element = at > start && (at[-1] == '<' || at[-1] == ':');
        is_one = opens_element || at[strlen(ROOT) + strspn(at + strlen(ROOT), "\"' ")] == ':';
    }
    lines_close(lines);
    return is_one;
}

const struct node *node_child(const struct node *node, const char *name)
{
    const struct node *child = node->first;
    while (child != NULL && strcmp(child->name, name) != 0)
        child = child->next;
    return child;
}

const char *node_value(const struct node *node, const char *child)
{
    const struct node *found = node_child(node, child);
    return found != NULL ? found->value : NULL;
}

/* The tree that is being built. */
struct builder {
    const char *path;
    struct node *open;
    size_t depth;
    uint32_t line;
};

static struct region for_good;

static const char *kept(const char *text)
{
    return region_text(&for_good, text, strlen(text));
}

static struct node *add_node(struct builder *builder, const char *name, const char *value)
{
    struct node *node = region_allocate(&for_good, sizeof *node);
    *node = (struct node){kept(name), kept(value), builder->line, .parent = builder->open};
    if (builder->open->last != NULL)
        builder->open->last->next = node;
    else
        builder->open->first = node;
    builder->open->last = node;
    return node;
}

static void descend(struct builder *builder)
{
    builder->depth++;
    if (builder->depth > MOST_DEPTH)
        fail("%s:%u: the changelog passes the limit of 100 levels", builder->path, builder->line);
}

static void open_node(struct builder *builder, const char *name)
{
    builder->open = add_node(builder, name, "");
    descend(builder);
}

static void close_node(struct builder *builder)
{
    builder->open = builder->open->parent;
    builder->depth--;
}

/* An item of a list has a node without a name. */
static void add_scalar(struct builder *builder, const char *value)
{
    if (*builder->open->value == '\0' && builder->open->first == NULL)
        builder->open->value = kept(value);
    else
        add_node(builder, "", value);
}

static _Noreturn void refuse(const struct builder *builder, size_t line, const char *cause)
{
    fail("%s:%zu: this changelog cannot be read: %s", builder->path, line, cause);
}

/* XML. */

struct xml_reader {
    struct builder *builder;
    XML_Parser parser;
    char *text; /* since the last tag, which expat gives in pieces */
    size_t length, capacity;
};

static const char *without_prefix(const char *name)
{
    return strchr(name, ':') != NULL ? strchr(name, ':') + 1 : name;
}

static void finish_text(struct xml_reader *reader)
{
    if (reader->length > 0 && reader->text[strspn(reader->text, " \t\n")] != '\0')
        add_scalar(reader->builder, reader->text);
    reader->length = 0;
}

static void start_element(void *context, const char *name, const char **attributes)
{
    struct xml_reader *reader = context;
    finish_text(reader);
    reader->builder->line = (uint32_t)XML_GetCurrentLineNumber(reader->parser);
    open_node(reader->builder, without_prefix(name));
    for (const char **at = attributes; *at != NULL; at += 2)
        add_node(reader->builder, at[0], at[1]);
}

static void end_element(void *context, const char *name)
{
    (void)name;
    struct xml_reader *reader = context;
    finish_text(reader);
    close_node(reader->builder);
}

static void add_text(void *context, const char *text, int length)
{
    struct xml_reader *reader = context;
    reader->text =
        grow_array(reader->text, &reader->capacity, reader->length + (size_t)length + 1, 1);
    memcpy(reader->text + reader->length, text, (size_t)length);
    reader->length += (size_t)length;
    reader->text[reader->length] = '\0';
}

/* No other file is opened for it. It stands as a change that is not understood. */
static int add_external_entity(XML_Parser parser, const char *context, const char *base,
                               const char *file, const char *public_id)
{
    (void)context;
    (void)base;
    (void)public_id;
    struct xml_reader *reader = XML_GetUserData(parser);
    open_node(reader->builder, "entity");
    add_node(reader->builder, "file", file);
    close_node(reader->builder);
    return XML_STATUS_OK;
}

/* Expat gets the bytes as they are, since the file says what its encoding is. */
static void read_xml(struct builder *builder)
{
    struct xml_reader reader = {builder, .parser = must_have(XML_ParserCreate(NULL))};
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, start_element, end_element);
    XML_SetCharacterDataHandler(reader.parser, add_text);
    XML_SetExternalEntityRefHandler(reader.parser, add_external_entity);
    struct source source = source_from_file(builder->path);
    for (size_t length = 1; length > 0;) {
        char bytes[BUFSIZ];
        length = source.read(&source, bytes, sizeof bytes);
        if (XML_Parse(reader.parser, bytes, (int)length, length == 0) != XML_STATUS_OK)
            refuse(builder, XML_GetCurrentLineNumber(reader.parser),
                   XML_ErrorString(XML_GetErrorCode(reader.parser)));
    }
    source.close(&source);
    XML_ParserFree(reader.parser);
    free(reader.text);
}

/* YAML. */

/* What is needed of an event. */
struct yaml_step {
    yaml_event_type_t type;
    const char *text;
};

static struct yaml_step next_step(struct builder *builder, yaml_parser_t *parser)
{
    yaml_event_t event;
    if (!yaml_parser_parse(parser, &event))
        refuse(builder, parser->problem_mark.line + 1,
               parser->problem != NULL ? parser->problem : "it is too large");
    builder->line = (uint32_t)event.start_mark.line + 1;
    const struct yaml_step step = {
        event.type, event.type == YAML_SCALAR_EVENT ? kept((char *)event.data.scalar.value) : ""};
    yaml_event_delete(&event);
    return step;
}

/* An alias is not expanded. Like an entity, it stands as something that is not understood. */
static void read_yaml_value(struct builder *builder, yaml_parser_t *parser, struct yaml_step step)
{
    descend(builder);
    if (step.type == YAML_SEQUENCE_START_EVENT) {
        while ((step = next_step(builder, parser)).type != YAML_SEQUENCE_END_EVENT)
            read_yaml_value(builder, parser, step);
    } else if (step.type == YAML_MAPPING_START_EVENT) {
        while ((step = next_step(builder, parser)).type != YAML_MAPPING_END_EVENT) {
            if (step.type != YAML_SCALAR_EVENT)
                refuse(builder, builder->line, "a key is not text");
            open_node(builder, step.text);
            read_yaml_value(builder, parser, next_step(builder, parser));
            close_node(builder);
        }
    } else if (step.type == YAML_ALIAS_EVENT) {
        open_node(builder, "alias");
        add_node(builder, "of", "");
        close_node(builder);
    } else if (step.type == YAML_SCALAR_EVENT) {
        add_scalar(builder, step.text);
    }
    builder->depth--;
}

static void read_yaml(struct builder *builder)
{
    const char *text = read_whole_text(source_from_file(builder->path));
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        fail("out of memory");
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, strlen(text));
    for (struct yaml_step step; (step = next_step(builder, &parser)).type != YAML_STREAM_END_EVENT;)
        read_yaml_value(builder, &parser, step);
    yaml_parser_delete(&parser);
}

/* JSON. */

static void read_json_value(struct builder *builder, json_t *value)
{
    for (size_t i = 0; i < json_array_size(value); i++)
        read_json_value(builder, json_array_get(value, i));
    const char *key;
    json_t *member;
    json_object_foreach (value, key, member) {
        open_node(builder, key);
        read_json_value(builder, member);
        close_node(builder);
    }
    if (json_is_string(value))
        add_scalar(builder, json_string_value(value));
    else if (json_is_boolean(value))
        add_scalar(builder, json_is_true(value) ? "true" : "false");
    else if (json_is_integer(value))
        add_scalar(builder, text_of("%" JSON_INTEGER_FORMAT, json_integer_value(value)));
}

static void read_json(struct builder *builder)
{
    json_error_t error;
    json_t *root = json_loads(read_whole_text(source_from_file(builder->path)), 0, &error);
    if (root == NULL)
        refuse(builder, error.line > 0 ? (size_t)error.line : 1, error.text);
    read_json_value(builder, root);
    json_decref(root);
}

const struct node *changelog_read(const char *path)
{
    struct node *file = region_allocate(&for_good, sizeof *file);
    *file = (struct node){.name = "", .value = ""};
    struct builder builder = {path, file, .line = 1};
    if (file_name_matches(basename(path), "*.xml"))
        read_xml(&builder);
    else if (file_name_matches(basename(path), "*.json"))
        read_json(&builder);
    else
        read_yaml(&builder);
    const struct node *root = node_child(file, ROOT);
    if (root == NULL)
        refuse(&builder, 1, "it has no " ROOT " at its top");
    return root;
}
