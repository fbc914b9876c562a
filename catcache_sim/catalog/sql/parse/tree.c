#include "catalog/sql/parse/tree.h"

#include <pgname/unsized.h>

const char *node_type(json_t *node)
{
    return json_object_size(node) == 1 ? json_object_iter_key(json_object_iter(node)) : "";
}

json_t *node_fields(json_t *node)
{
    return json_object_size(node) == 1 ? json_object_iter_value(json_object_iter(node)) : NULL;
}

bool tree_field_is(const json_t *fields, const char *name, const char *value)
{
    const char *text = json_string_value(field(fields, name));
    return text != NULL && strcmp(text, value) == 0;
}

json_t *tree_items(json_t *list)
{
    return json_is_array(list) ? list : field(field(list, "List"), "items");
}

json_t *tree_option(json_t *options, const char *name)
{
    FOR_EACH (option, options)
        if (tree_field_is(node_fields(option), "defname", name))
            return field(node_fields(option), "arg");
    return NULL;
}

/* An empty string has no member. */
const char *tree_string(json_t *value)
{
    if (json_is_string(value))
        return json_string_value(value);
    json_t *string = field(value, "String");
    if (string == NULL)
        string = field(field(value, "A_Const"), "sval");
    if (string == NULL)
        return NULL;
    return json_is_string(field(string, "sval")) ? json_string_value(field(string, "sval")) : "";
}

struct name tree_name_of_text(const struct translator *translator, const char *text)
{
    if (text == NULL)
        return (struct name){NULL, translator->place.line};
    const struct names *identifiers = &translator->prepared->identifiers;
    const size_t number = *text == STAND_IN_MARK ? strtoul(text + 1, NULL, 10) : SIZE_MAX;
    if (number < identifiers->count)
        return identifiers->items[number];
    return (struct name){history_keep_text(translator->history, text), translator->place.line};
}

struct name tree_name(const struct translator *translator, json_t *value)
{
    return tree_name_of_text(translator, tree_string(value));
}

struct names tree_names(const struct translator *translator, json_t *list)
{
    struct names names = {0};
    FOR_EACH (item, list)
        if (tree_string(item) != NULL)
            history_add_name(translator->history, &names, tree_name(translator, item));
    return names;
}

struct path tree_path(const struct translator *translator, json_t *node, size_t skipped)
{
    if (tree_string(node) != NULL)
        return bare(tree_name(translator, node));
    json_t *fields = json_is_object(node_fields(node)) ? node_fields(node) : node;
    if (field(fields, "relname") != NULL)
        return (struct path){tree_name(translator, field(fields, "schemaname")),
                             tree_name(translator, field(fields, "relname"))};
    json_t *parts = tree_items(node);
    if (parts == NULL)
        parts = field(fields, "names") != NULL ? field(fields, "names") : field(fields, "objname");
    const size_t count = json_array_size(parts) - skipped;
    if (count == 1 && tree_string(json_array_get(parts, 0)) == NULL)
        return tree_path(translator, json_array_get(parts, 0), 0);
    return (struct path){tree_name(translator, json_array_get(parts, count - 2)),
                         tree_name(translator, json_array_get(parts, count - 1))};
}

struct names tree_names_in_string(const struct translator *translator, const char *text,
                                  char separator)
{
    struct names names = {0};
    const char *end = text + strlen(text);
    for (text += strspn(text, " "); text < end; text += strspn(text, " ")) {
        const char stops[] = {separator, ' ', '\0'};
        pgname_identifier found = {.consumed = strcspn(text, stops)};
        const size_t room = *text == '"' ? strnlen(text, PGNAME_LARGEST_DATALEN) : found.consumed;
        char *name = region_text(&translator->history->memory, text, room);
        if (*text != '"')
            pgname_fold(name, room, PGNAME_UTF8);
        else if (pgname_parse_identifier(name, room + 1, text, room, PGNAME_UTF8, &found) !=
                 PGNAME_OK)
            break;
        if (*name != '\0')
            history_add_name(translator->history, &names,
                             (struct name){name, translator->place.line});
        if (strlen(name) >= PGNAME_SMALLEST_DATALEN)
            history_add_identifier(translator->history, translator->place, KIND_IDENTIFIER, name)
                ->is_written = true;
        text += found.consumed;
        text += strspn(text, " ");
        text += *text == separator;
    }
    return names;
}

static const struct {
    const char *name;
    enum object_kind kind;
} object_types[] = {
    {"TABLE", KIND_TABLE},
    {"INDEX", KIND_INDEX},
    {"COLUMN", KIND_COLUMN},
    {"SEQUENCE", KIND_SEQUENCE},
    {"VIEW", KIND_VIEW},
    {"MATVIEW", KIND_MATERIALIZED_VIEW},
    {"FOREIGN_TABLE", KIND_FOREIGN_TABLE},
    {"ATTRIBUTE", KIND_COLUMN},
    {"TABCONSTRAINT", KIND_CONSTRAINT},
    {"DOMCONSTRAINT", KIND_CONSTRAINT},
    {"TRIGGER", KIND_TRIGGER},
    {"POLICY", KIND_POLICY},
    {"RULE", KIND_RULE},
    {"SCHEMA", KIND_SCHEMA},
    {"TYPE", KIND_TYPE},
    {"DOMAIN", KIND_DOMAIN},
    {"FUNCTION", KIND_FUNCTION},
    {"ROUTINE", KIND_FUNCTION},
    {"PROCEDURE", KIND_PROCEDURE},
    {"AGGREGATE", KIND_AGGREGATE},
    {"OPERATOR", KIND_OPERATOR},
    {"OPCLASS", KIND_OPERATOR_CLASS},
    {"OPFAMILY", KIND_OPERATOR_FAMILY},
    {"STATISTIC_EXT", KIND_STATISTICS},
    {"COLLATION", KIND_COLLATION},
    {"CONVERSION", KIND_CONVERSION},
    {"TSCONFIGURATION", KIND_TS_CONFIGURATION},
    {"TSDICTIONARY", KIND_TS_DICTIONARY},
    {"TSPARSER", KIND_TS_PARSER},
    {"TSTEMPLATE", KIND_TS_TEMPLATE},
    {"PUBLICATION", KIND_PUBLICATION},
    {"SUBSCRIPTION", KIND_SUBSCRIPTION},
    {"EVENT_TRIGGER", KIND_EVENT_TRIGGER},
    {"ACCESS_METHOD", KIND_ACCESS_METHOD},
    {"FDW", KIND_FOREIGN_DATA_WRAPPER},
    {"FOREIGN_SERVER", KIND_FOREIGN_SERVER},
    {"LANGUAGE", KIND_LANGUAGE},
    {"EXTENSION", KIND_EXTENSION},
    {"ROLE", KIND_ROLE},
    {"DATABASE", KIND_DATABASE},
    {"TABLESPACE", KIND_TABLESPACE},
};

enum object_kind tree_kind(json_t *object_type)
{
    const char *name =
        json_is_string(object_type) ? strchr(json_string_value(object_type), '_') : NULL;
    for (size_t i = 0; i < LENGTH_OF(object_types) && name != NULL; i++)
        if (strcmp(name + 1, object_types[i].name) == 0)
            return object_types[i].kind;
    return KIND_NONE;
}
