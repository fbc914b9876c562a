#include "input/catalog/file/row.h"

#include "input/catalog/builder.h"
#include "support/spreadsheet.h"
#include "support/system/text.h"

#include <stdlib.h>
#include <string.h>

const char *const column_names[] = {"kind",      "schema",  "parent", "name",       "subkind",
                                    "arguments", "columns", "toast",  "extra_bytes"};

static int folded(char letter)
{
    if (letter == ' ' || letter == '-')
        return '_';
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static bool is_keyword(const char *word, const char *keyword)
{
    while (*word == ' ')
        word++;
    for (; *keyword != '\0'; keyword++, word++)
        if (folded(*word) != *keyword)
            return false;
    return word[strspn(word, " ")] == '\0';
}

size_t keyword_index(const char *word, const char *const *names, size_t count)
{
    size_t index = 0;
    while (index < count && !is_keyword(word, names[index]))
        index++;
    return index;
}

static const char *or_empty(const char *field)
{
    return field != NULL ? field : "";
}

static const char *unguarded(const char *field)
{
    const bool is_guarded = field != NULL && *field == '\'' && resembles_formula(field);
    return is_guarded ? field + 1 : field;
}

/* With `base` KIND_NONE, whether it is one of the kinds proper. */
static bool is_choice_under(enum object_kind base, enum object_kind kind)
{
    const bool is_subkind = kinds[kind].base != kind;
    return is_subkind ? kinds[kind].base == base : base == KIND_NONE;
}

static enum object_kind kind_under(enum object_kind base, const char *word)
{
    for (enum object_kind kind = KIND_NONE + 1; kind < KIND_COUNT; kind++)
        if (is_choice_under(base, kind) && is_keyword(word, kinds[kind].word))
            return kind;
    return KIND_NONE;
}

static const char *choices_under(enum object_kind base)
{
    struct words words = {0};
    for (enum object_kind kind = KIND_NONE + 1; kind < KIND_COUNT; kind++)
        if (is_choice_under(base, kind))
            words_add(&words, kinds[kind].word);
    return words.count > 0 ? text("are %s", words_join(&words, ", ")) : "is none";
}

static bool read_kind(struct new_object *object, const char *const *fields, struct lines *lines)
{
    const char *kind = fields[COLUMN_KIND];
    const enum object_kind base = kind != NULL ? kind_under(KIND_NONE, kind) : KIND_TABLE;
    if (base == KIND_NONE)
        return lines_refuse(lines, object->line, "unknown kind \"%.40s\"; the kinds %s", kind,
                            choices_under(KIND_NONE));

    const char *subkind = or_empty(fields[COLUMN_SUBKIND]);
    object->kind = is_keyword(subkind, "") ? base : kind_under(base, subkind);
    if (object->kind == KIND_NONE)
        return lines_refuse(lines, object->line,
                            "unknown subkind \"%.40s\"; for the kind %s there %s", subkind,
                            kind_name(base), choices_under(base));
    return true;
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

static bool read_toast(struct new_object *object, const char *field, struct lines *lines)
{
    static const char *const yes[] = {"yes", "y", "true", "t", "1"};
    static const char *const no[] = {"", "no", "n", "false", "f", "0"};
    if (field == NULL)
        object->details.toast = TOAST_UNKNOWN;
    else if (keyword_index(field, no, LENGTH_OF(no)) < LENGTH_OF(no))
        object->details.toast = TOAST_NO;
    else if (keyword_index(field, yes, LENGTH_OF(yes)) < LENGTH_OF(yes))
        object->details.toast = TOAST_YES;
    else
        return lines_refuse(lines, object->line, "toast must be yes, no or empty, not \"%.40s\"",
                            field);
    return true;
}

bool add_catalog_row(struct dataset *catalog, const char *const fields[COLUMN_COUNT],
                     struct lines *lines, uint32_t line)
{
    struct new_object object = {.schema = unguarded(fields[COLUMN_SCHEMA]),
                                .parent = unguarded(fields[COLUMN_PARENT]),
                                .name = unguarded(fields[COLUMN_NAME]),
                                .arguments = unguarded(fields[COLUMN_ARGUMENTS]),
                                .line = line,
                                .details.knows_extra_bytes = fields[COLUMN_EXTRA_BYTES] != NULL};
    if (!read_kind(&object, fields, lines) ||
        !read_count(&object.details.columns, fields, COLUMN_COLUMNS, lines, line) ||
        !read_count(&object.details.extra_bytes, fields, COLUMN_EXTRA_BYTES, lines, line) ||
        !read_toast(&object, fields[COLUMN_TOAST], lines))
        return false;
    const char *refusal = catalog_add(catalog, &object);
    if (refusal != NULL)
        return lines_refuse(lines, line, "%s", refusal);
    return true;
}
