/* Makes an object of one row's fields, and adds it to the catalog. */
#include "catalog/file/forms.h"
#include "catalog/file/header.h"
#include "support/visible.h"

#include <stdlib.h>

struct row {
    struct reader *reader;
    char *fields[COLUMN_COUNT]; /* NULL if the file has no such column */
    uint32_t line;
};

static const char *field_or_empty(const struct row *row, enum catalog_column column)
{
    return row->fields[column] != NULL ? row->fields[column] : "";
}

char *field_without_guard(char *field)
{
    const bool is_guarded = field != NULL && *field == '\'' && resembles_formula(field);
    return is_guarded ? field + 1 : field;
}

void field_fold_case(char *name)
{
    for (; *name != '\0'; name++)
        if (*name >= 'A' && *name <= 'Z')
            *name += 'a' - 'A';
}

/* A field's own quotes mean nothing to SQL. Under --fold, quotes that are part of its text do. */
static const char *name_in(const struct reader *reader, char *field)
{
    field = field_without_guard(field);
    if (field == NULL || !reader->reading->folds)
        return field;
    const size_t length = strlen(field);
    if (length > 2 && field[0] == '"' && strchr(field + 1, '"') == field + length - 1) {
        field[length - 1] = '\0';
        return field + 1;
    }
    field_fold_case(field);
    return field;
}

/* The first row settles whether a column such as "type" holds kinds. */
static void settle_kind_column(struct reader *reader, struct header *header, char *const *fields)
{
    header->doubts_kind = false;
    if (header->names_subject ||
        kind_called(fields[header->field_of[COLUMN_KIND]], header->subject) != KIND_NONE)
        return;
    header->field_of[COLUMN_KIND] = NO_FIELD;
    words_add_once(&reader->reading->ignored_columns, reader->kind_title);
}

static enum object_kind read_kind(const struct row *row, const struct header *header)
{
    const char *word = row->fields[COLUMN_KIND];
    enum object_kind kind = header->subject;
    if (word != NULL)
        kind = kind_called(word, header->names_subject ? header->subject : KIND_TABLE);
    if (kind == KIND_NONE && header->names_subject)
        kind = header->subject;
    if (kind == KIND_NONE)
        lines_refuse(row->reader->lines, row->line, "unknown kind \"%.40s\"; the kinds %s", word,
                     kind_choices_under(KIND_NONE));

    const char *subkind = field_or_empty(row, COLUMN_SUBKIND);
    const enum object_kind base = kinds[kind].base;
    if (!header_word_equals(subkind, ""))
        kind = subkind_called(subkind, base);
    if (kind == KIND_NONE)
        lines_refuse(row->reader->lines, row->line,
                     "unknown subkind \"%.40s\"; for the kind %s there %s", subkind,
                     kind_name(base), kind_choices_under(base));
    return kind;
}

/* A spreadsheet or a data frame may have turned 2 into 2.0, 2,00 or 2E+00. */
static uint32_t read_whole(const struct row *row, enum catalog_column column, uint32_t most)
{
    const char *field = field_or_empty(row, column);
    if (*field == '\0')
        return 0;
    char *end;
    const double value = strtod(field, &end);
    if (*end == ',' && strspn(end + 1, "0") < 3) /* 2,000 may be two thousand */
        end += 1 + strspn(end + 1, "0");
    if (end[strspn(end, " ")] != '\0' || !(value >= 0 && value <= most) || value != (uint32_t)value)
        lines_refuse(row->reader->lines, row->line,
                     "%s must be a whole number up to %u, not \"%.40s\"",
                     catalog_column_names[column], most, field);
    return (uint32_t)value;
}

static void read_figures(const struct row *row, struct object_details *details)
{
    for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
        const enum catalog_column column = COLUMN_FIRST_FIGURE + figure;
        const uint32_t most = figure <= FIGURE_TREE_BYTES ? INT32_MAX : UINT16_MAX;
        if (row->fields[column] == NULL)
            continue;
        details->known_figures |= (uint8_t)(1U << figure);
        if (figure == FIGURE_STATISTICS_BYTES &&
            header_word_equals(row->fields[column], HIDDEN_FIGURE_WORD))
            details->figures[figure] = HIDDEN_FIGURE;
        else
            details->figures[figure] = read_whole(row, column, most);
    }
}

static bool is_one_of(const char *field, const char *const words[5])
{
    for (size_t i = 0; i < 5; i++)
        if (header_word_equals(field, words[i]))
            return true;
    return false;
}

static const char *const yes[] = {"yes", "y", "true", "t", "1"};
static const char *const no[] = {"no", "n", "false", "f", "0"};

static enum toast read_toast(const struct row *row)
{
    const char *field = row->fields[COLUMN_TOAST];
    if (field == NULL)
        return TOAST_UNKNOWN;
    if (header_word_equals(field, "") || is_one_of(field, no))
        return TOAST_NO;
    if (is_one_of(field, yes))
        return TOAST_YES;
    lines_refuse(row->reader->lines, row->line, "toast must be yes, no or empty, not \"%.40s\"",
                 field);
}

static bool is_first_mention(struct reader *reader, const struct new_object *object)
{
    char *key;
    const int length = asprintf(&key, "%d\x1f%s\x1f%s\x1f%s", object->kind,
                                object->schema != NULL ? object->schema : "",
                                object->parent != NULL ? object->parent : "", object->name);
    if (length < 0)
        fail("out of memory");
    const size_t known_bytes = reader->seen.length;
    string_intern(&reader->seen, key, (size_t)length);
    free(key);
    return reader->seen.length > known_bytes;
}

void reader_add_object(struct reader *reader, struct new_object object, bool once)
{
    if (once && !is_first_mention(reader, &object))
        return;
    const uint32_t line = object.line;
    object.file = reader->file;
    object.line = reader->reading->is_live ? 0 : line;
    const char *refusal = catalog_add(reader->catalog, &object);
    if (refusal != NULL)
        lines_refuse(reader->lines, line, "%s", refusal);
    if (reader->reading->keeps_findings)
        words_add(&reader->reading->findings,
                  object.findings != NULL ? text_of("%s", object.findings) : "");
}

/* In a file with a "table" column, a table's own row may have its name there, or in both. */
static void take_table_for_itself(struct new_object *object, const struct header *header)
{
    if (object->parent == NULL || *object->parent == '\0')
        return;
    const bool lacks_name = *object->name == '\0';
    if (lacks_name && header->names_subject && kinds[object->kind].parent == KIND_TABLE)
        object->kind = KIND_TABLE;
    if (kinds[object->kind].has_columns &&
        (lacks_name || strcmp(object->name, object->parent) == 0)) {
        object->name = object->parent;
        object->parent = NULL;
    }
}

void reader_add_row(struct reader *reader, struct header *header, char *const *fields,
                    uint32_t line)
{
    if (header->doubts_kind)
        settle_kind_column(reader, header, fields);
    struct row row = {.reader = reader, .line = line};
    for (enum catalog_column column = 0; column < COLUMN_COUNT; column++)
        row.fields[column] =
            header->field_of[column] != NO_FIELD ? fields[header->field_of[column]] : NULL;
    if (row.fields[COLUMN_UNREADABLE] != NULL &&
        header_word_equals(row.fields[COLUMN_UNREADABLE], "yes")) {
        reader->unreadable_names++;
        return;
    }

    struct new_object object = {.kind = read_kind(&row, header), .line = line};
    object.details.columns = (uint16_t)read_whole(&row, COLUMN_COLUMNS, UINT16_MAX);
    object.details.extra_bytes = (uint16_t)read_whole(&row, COLUMN_EXTRA_BYTES, UINT16_MAX);
    object.details.knows_extra_bytes = row.fields[COLUMN_EXTRA_BYTES] != NULL;
    object.details.toast = (uint8_t)read_toast(&row);
    read_figures(&row, &object.details);
    char *name = row.fields[COLUMN_NAME];
    object.name =
        object.kind == KIND_ENUM_LABEL ? field_without_guard(name) : name_in(reader, name);
    object.schema = name_in(reader, row.fields[COLUMN_SCHEMA]);
    object.parent = name_in(reader, row.fields[COLUMN_PARENT]);
    object.inherits = name_in(reader, row.fields[COLUMN_INHERITS]);
    object.arguments = field_without_guard(row.fields[COLUMN_ARGUMENTS]);
    object.extension = field_without_guard(row.fields[COLUMN_EXTENSION]);
    object.findings = row.fields[COLUMN_AT_SIZES] != NULL ? row.fields[COLUMN_AT_SIZES]
                                                          : row.fields[COLUMN_FINDING];
    if (*object.name == '\0' && header->subject == KIND_PARAMETER)
        return; /* it needs none */
    take_table_for_itself(&object, header);
    reader_add_object(reader, object, header->repeats_objects);

    if (header->column_field != NO_FIELD && *fields[header->column_field] != '\0')
        reader_add_object(reader,
                          (struct new_object){.kind = KIND_COLUMN,
                                              .schema = object.schema,
                                              .parent = object.parent,
                                              .name = name_in(reader, fields[header->column_field]),
                                              .line = line},
                          true);
}

void reader_note_header(struct reader *reader, const struct header *header,
                        const char *const *fields, const char *form)
{
    struct reading *reading = reader->reading;
    const size_t kind_field = header->field_of[COLUMN_KIND];
    reading->has_kinds = kind_field != NO_FIELD || header->names_subject;
    reader->kind_title = kind_field != NO_FIELD ? text_of("%s", fields[kind_field]) : NULL;
    struct words meanings = {0};
    for (enum catalog_column column = COLUMN_SCHEMA; column <= COLUMN_NAME; column++) {
        const size_t field = header->field_of[column];
        if (field != NO_FIELD && !header_word_equals(fields[field], catalog_column_names[column]))
            words_add(&meanings,
                      text_of("%s as the %s", fields[field], catalog_column_names[column]));
    }
    if (kind_field == NO_FIELD)
        words_add(&meanings, text_of("rows of the kind %s", kind_name(header->subject)));
    reading->form =
        meanings.count > 0 ? text_of("%s, with %s", form, words_join(&meanings, ", ")) : form;
    for (size_t i = 0; i < header->field_count && reading->ignored_columns.count < MOST_FIELDS; i++)
        if (!header_understands(header, i, fields[i]) && *fields[i] != '\0' &&
            !words_have(&reading->ignored_columns, fields[i]))
            words_add(&reading->ignored_columns, text_of("%s", fields[i]));
}
