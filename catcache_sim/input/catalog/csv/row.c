#include "input/catalog/csv/row.h"

#include "support/system/text.h"

#include <stdlib.h>
#include <string.h>

const char *const column_names[] = {"kind",      "schema",  "parent", "name",       "subkind",
                                    "arguments", "columns", "toast",  "extra_bytes"};

const char *const kind_names[] = {"schema",  "table", "view",       "index",    "sequence",
                                  "column",  "type",  "enum_label", "function", "constraint",
                                  "trigger", "role",  "database"};

const char *const subkind_names[] = {
    "",          "partitioned", "foreign", "materialized", "enum",
    "composite", "domain",      "range",   "primary_key",  "unique",
    "exclusion", "foreign_key", "check",   "not_null",     "trigger"};

static enum object_kind kind_with(size_t subkind)
{
    return subkind >= SUBKIND_PRIMARY_KEY    ? KIND_CONSTRAINT
           : subkind >= SUBKIND_ENUM         ? KIND_TYPE
           : subkind == SUBKIND_MATERIALIZED ? KIND_VIEW
                                             : KIND_TABLE;
}

static int folded(char letter)
{
    return letter == ' ' || letter == '-'   ? '_'
           : letter >= 'A' && letter <= 'Z' ? letter + 32
                                            : letter;
}

size_t keyword_index(const char *word, const char *const *names, size_t count)
{
    word += strspn(word, " ");
    for (size_t i = 0; i < count; i++) {
        size_t at = 0;
        while (names[i][at] != '\0' && folded(word[at]) == names[i][at])
            at++;
        if (names[i][at] == '\0' && word[at + strspn(word + at, " ")] == '\0')
            return i;
    }
    return count;
}

bool resembles_formula(const char *text)
{
    while (*text == '\'')
        text++;
    return *text != '\0' && strchr("=+-@\t\r", *text) != NULL;
}

static const char *or_empty(const char *field)
{
    return field != NULL ? field : "";
}

/* Neighbouring rows mostly share their schema and parent, which saves hashing them. */
static uint32_t intern_field(struct dataset *catalog, const char *field, uint32_t likely)
{
    field = or_empty(field);
    field += *field == '\'' && resembles_formula(field);
    return strcmp(dataset_string(catalog, likely), field) == 0
               ? likely
               : string_intern(&catalog->strings, field, strlen(field));
}

static bool read_kind(struct catalog_object *object, const char *const *fields, struct lines *lines)
{
    const char *kind = fields[COLUMN_KIND], *subkind = or_empty(fields[COLUMN_SUBKIND]);
    object->kind =
        (uint8_t)(kind != NULL ? keyword_index(kind, kind_names, KIND_COUNT) : KIND_TABLE);
    struct words valid = {0};
    if (object->kind == KIND_COUNT) {
        for (size_t i = 0; i < KIND_COUNT; i++)
            words_add(&valid, kind_names[i]);
        return lines_refuse(lines, object->line, "unknown kind \"%.40s\"; the kinds are %s", kind,
                            words_join(&valid, ", "));
    }
    const size_t index = keyword_index(subkind, subkind_names, SUBKIND_COUNT);
    object->subkind = index & 15;
    if (index == SUBKIND_NONE || (index < SUBKIND_COUNT && kind_with(index) == object->kind))
        return true;
    for (size_t i = 1; i < SUBKIND_COUNT; i++)
        if (kind_with(i) == object->kind)
            words_add(&valid, subkind_names[i]);
    return lines_refuse(
        lines, object->line, "unknown subkind \"%.40s\"; for the kind %s there %s%s", subkind,
        kind_names[object->kind], valid.count > 0 ? "are " : "is none", words_join(&valid, ", "));
}

/* A spreadsheet or a data frame may have turned 2 into 2.0, 2,00 or 2E+00. */
static bool read_count(uint16_t *count, const char *const *fields, enum catalog_column column,
                       struct lines *lines, uint32_t line)
{
    const char *field = or_empty(fields[column]);
    if (*field == '\0')
        return true;
    char *end;
    const double value = strtod(field, &end);
    if (*end == ',' && strspn(end + 1, "0") < 3) /* 2,000 may be two thousand */
        end += 1 + strspn(end + 1, "0");
    if (end[strspn(end, " ")] != '\0' || !(value >= 0 && value <= UINT16_MAX) ||
        value != (uint16_t)value)
        return lines_refuse(lines, line, "%s must be a whole number up to 65535, not \"%.40s\"",
                            column_names[column], field);
    *count = (uint16_t)value;
    return true;
}

static bool read_toast(struct catalog_object *object, const char *field, struct lines *lines)
{
    static const char *const answers[] = {"",    "no", "n",    "false", "f", "0",
                                          "yes", "y",  "true", "t",     "1"};
    if (field == NULL)
        return true;
    const size_t answer = keyword_index(field, answers, LENGTH_OF(answers));
    object->toast =
        answer < keyword_index("yes", answers, LENGTH_OF(answers)) ? TOAST_NO : TOAST_YES;
    return answer < LENGTH_OF(answers) ||
           lines_refuse(lines, object->line, "toast must be yes, no or empty, not \"%.40s\"",
                        field);
}

bool add_catalog_row(struct dataset *catalog, const char *const fields[COLUMN_COUNT],
                     struct lines *lines, uint32_t line)
{
    if (!dataset_has_room(catalog, 2 * (size_t)LINE_MAX_BYTES))
        return lines_refuse(lines, line,
                            "the catalog passes the limit of 20 million objects or 3 GiB of names");
    struct catalog_object object = {.line = line,
                                    .knows_extra_bytes = fields[COLUMN_EXTRA_BYTES] != NULL};
    if (!read_kind(&object, fields, lines) ||
        !read_count(&object.columns, fields, COLUMN_COLUMNS, lines, line) ||
        !read_count(&object.extra_bytes, fields, COLUMN_EXTRA_BYTES, lines, line) ||
        !read_toast(&object, fields[COLUMN_TOAST], lines))
        return false;
    if (*fields[COLUMN_NAME] == '\0' && object.kind != KIND_ENUM_LABEL) /* a label may be '' */
        return lines_refuse(lines, line, "the name is empty");

    const struct catalog_object last =
        catalog->count > 0 ? catalog_objects(catalog)[catalog->count - 1] : object;
    object.schema = intern_field(catalog, fields[COLUMN_SCHEMA], last.schema);
    object.parent = intern_field(catalog, fields[COLUMN_PARENT], last.parent);
    object.name = intern_field(catalog, fields[COLUMN_NAME], 0);
    object.arguments = intern_field(catalog, fields[COLUMN_ARGUMENTS], last.arguments);
    dataset_append(catalog, &object);
    return true;
}
