/*
 * Reads a JSON array of names or of objects, our own export, or one object a line. Jansson gets one
 * element at a time: a million of them in one tree would not fit the memory.
 */
#include "catalog/file/forms.h"

#include "support/visible.h"

#include <jansson.h>
#include <stdlib.h>

#define WHITE_SPACE " \t\r\n"

enum {
    LONGEST_JSON_LINE = 1 << 30
};

struct scanner {
    struct reader *reader;
    bool is_in_array, has_closed, is_in_string, is_escaped;
    const char *skips_to; /* the bracket that opens the array; NULL once it is passed */
    size_t depth;
    uint32_t first_line; /* of the element */
    char *element;
    size_t length, capacity;
    size_t qualified;

    struct header header;
    struct words keys; /* that the header was made from */
};

static bool has_same_keys(const struct words *keys, json_t *object)
{
    size_t index = 0;
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        if (index == keys->count || strcmp(keys->items[index++], key) != 0)
            return false;
    }
    return index == keys->count && index > 0;
}

static void take_keys(struct scanner *scanner, json_t *object)
{
    scanner->keys = (struct words){0};
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        words_add(&scanner->keys, text_of("%s", key));
    }
    scanner->header = header_of(scanner->keys.items, scanner->keys.count);
    if (!header_has_names(&scanner->header) || scanner->keys.count > MOST_FIELDS)
        lines_refuse(scanner->reader->lines, scanner->first_line,
                     "this JSON object has no member such as \"name\" or \"table_name\"");
    reader_note_header(scanner->reader, &scanner->header, scanner->keys.items, "JSON");
}

static void add_json_object(struct scanner *scanner, json_t *object)
{
    if (!has_same_keys(&scanner->keys, object))
        take_keys(scanner, object);
    char **fields = allocate_zeroed(scanner->keys.count, sizeof *fields);
    size_t count = 0;
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        if (json_array_size(value) + json_object_size(value) > 0)
            lines_refuse(scanner->reader->lines, scanner->first_line,
                         "\"%.40s\" is nested, and names in it would be lost; give one flat object "
                         "for each name",
                         key);
        if (json_is_string(value) || json_is_null(value))
            fields[count++] =
                must_have(strdup(json_is_null(value) ? "" : json_string_value(value)));
        else
            fields[count++] = must_have(json_dumps(value, JSON_ENCODE_ANY));
    }
    reader_add_row(scanner->reader, &scanner->header, fields, scanner->first_line);
    for (size_t i = 0; i < count; i++)
        free(fields[i]);
    free(fields);
}

static void finish_element(struct scanner *scanner)
{
    struct reader *reader = scanner->reader;
    if (scanner->element[0] == '"' && is_plain_text(scanner->element + 1, scanner->length - 2)) {
        scanner->element[scanner->length - 1] =
            '\0'; /* with no escapes, there is nothing to decode */
        scanner->qualified +=
            reader_add_written_name(reader, scanner->element + 1, scanner->first_line);
        scanner->length = 0;
        return;
    }
    json_error_t error;
    json_t *element = json_loadb(scanner->element, scanner->length,
                                 JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &error);
    scanner->length = 0;
    if (element == NULL)
        lines_refuse(reader->lines, scanner->first_line, "not valid JSON: %s", error.text);
    if (json_is_string(element)) {
        char *name = must_have(strdup(json_string_value(element)));
        scanner->qualified += reader_add_written_name(reader, name, scanner->first_line);
        free(name);
    } else {
        add_json_object(scanner, element);
    }
    json_decref(element);
}

static void scan_between_elements(struct scanner *scanner, char character, uint32_t line)
{
    if (character == ']' && scanner->is_in_array && !scanner->has_closed)
        scanner->has_closed = true;
    else if (strchr(scanner->has_closed ? WHITE_SPACE "}" : WHITE_SPACE ",", character) == NULL)
        lines_refuse(scanner->reader->lines, line, "%s",
                     scanner->has_closed ? "more follows the JSON array"
                                         : "a JSON catalog is an array of names, or of objects");
}

static void scan(struct scanner *scanner, char character, uint32_t line)
{
    if (scanner->skips_to != NULL) {
        scanner->skips_to = character == *scanner->skips_to ? NULL : scanner->skips_to;
        return;
    }
    if (scanner->length == 0 && (scanner->has_closed || (character != '"' && character != '{'))) {
        scan_between_elements(scanner, character, line);
        return;
    }
    if (scanner->length == 0)
        scanner->first_line = line;
    if (scanner->length == scanner->capacity)
        scanner->element = grow_array(scanner->element, &scanner->capacity, scanner->length + 1, 1);
    scanner->element[scanner->length++] = character;

    const bool was_escaped = scanner->is_escaped;
    scanner->is_escaped = !was_escaped && character == '\\';
    if (character == '"' && !was_escaped)
        scanner->is_in_string = !scanner->is_in_string;
    else if (!scanner->is_in_string)
        scanner->depth = scanner->depth + (character == '{') - (character == '}');
    if (!scanner->is_in_string && scanner->depth == 0)
        finish_element(scanner);
    else if (scanner->length > LINE_MAX_BYTES)
        lines_refuse(scanner->reader->lines, scanner->first_line,
                     "the JSON element is longer than the limit of 1 MiB");
}

static bool is_our_export(const char *start)
{
    char squeezed[32];
    size_t length = 0;
    for (; *start != '\0' && length + 1 < sizeof squeezed; start++)
        if (strchr(WHITE_SPACE, *start) == NULL)
            squeezed[length++] = *start;
    squeezed[length] = '\0';
    return strstr(squeezed, "{\"format\":1,\"objects\":[") == squeezed;
}

bool reader_try_json(struct reader *reader)
{
    const char *start = lines_peek(reader->lines);
    start += strspn(start, WHITE_SPACE);
    if (*start != '[' && *start != '{')
        return false;
    const char second = start[1 + strspn(start + 1, WHITE_SPACE)];
    if (second == '\0' || strchr("\"{[]}", second) == NULL)
        return false; /* such as [dbo].[orders] */

    struct scanner scanner = {.reader = reader,
                              .is_in_array = *start == '[' || is_our_export(start)};
    scanner.skips_to = scanner.is_in_array ? "[" : NULL;
    reader->reading->form = "a JSON array of names";
    lines_allow(reader->lines, LONGEST_JSON_LINE);
    struct line line = {0};
    while (lines_next(reader->lines, &line))
        for (size_t i = 0; i <= line.length; i++)
            scan(&scanner, (char)(i < line.length ? line.text[i] : '\n'), line.number);
    if (scanner.length > 0 || (scanner.is_in_array && !scanner.has_closed))
        lines_refuse(reader->lines, line.number, "the JSON is cut short");
    if (scanner.qualified > 0)
        reader->reading->form = text_of("%s, %s of them as schema.table or schema.table.column",
                                        reader->reading->form, grouped_text(scanner.qualified));
    free(scanner.element);
    return true;
}
