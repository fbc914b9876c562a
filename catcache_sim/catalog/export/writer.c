#include "catalog/export/writer.h"

#include "catalog/file/header.h"
#include "support/output/json.h"

struct row {
    const char *fields[COLUMN_COUNT];
    size_t count;
};

/* An empty toast or figure means none, so a catalog that does not know gets no such column. */
static void choose_columns(const struct dataset *catalog, bool is_written[COLUMN_COUNT])
{
    for (enum catalog_column column = 0; column < COLUMN_COUNT; column++)
        is_written[column] = column <= COLUMN_EXTRA_BYTES || column >= COLUMN_FIRST_FIGURE;
    for (size_t i = 0; i < catalog->count; i++) {
        const struct catalog_object *object = &catalog_objects(catalog)[i];
        is_written[COLUMN_TOAST] &= object->details.toast != TOAST_UNKNOWN;
        is_written[COLUMN_EXTRA_BYTES] &= object->details.knows_extra_bytes;
        is_written[COLUMN_INHERITS] |= object->inherits != 0;
        is_written[COLUMN_EXTENSION] |= object->extension != 0;
        for (enum figure figure = 0; figure < FIGURE_COUNT; figure++)
            is_written[COLUMN_FIRST_FIGURE + figure] &= knows_figure(&object->details, figure);
    }
}

static struct row written_fields(const bool *is_written, const char *const *all)
{
    struct row row = {0};
    for (enum catalog_column column = 0; column < COLUMN_COUNT; column++)
        if (is_written[column])
            row.fields[row.count++] = all[column];
    return row;
}

static void put_row(struct json *json, const struct row *header, const struct row *row)
{
    json_begin_object(json, NULL);
    for (size_t i = 0; i < row->count; i++)
        json_put_text(json, header->fields[i], row->fields[i]);
    json_end_object(json);
}

/* As CSV if `json` is NULL. */
static void write_object(FILE *file, struct json *json, const struct dataset *catalog,
                         const struct catalog_object *object, const bool *is_written)
{
    char columns[8];
    char extra_bytes[8];
    snprintf(columns, sizeof columns, "%.0u", object->details.columns); /* nothing for 0 */
    snprintf(extra_bytes, sizeof extra_bytes, "%.0u", object->details.extra_bytes);
    const char *fields[COLUMN_COUNT] = {
        [COLUMN_KIND] = kind_name(object->kind),
        [COLUMN_SCHEMA] = dataset_string(catalog, object->schema),
        [COLUMN_PARENT] = dataset_string(catalog, object->parent),
        [COLUMN_NAME] = dataset_string(catalog, object->name),
        [COLUMN_SUBKIND] = subkind_name(object->kind),
        [COLUMN_ARGUMENTS] = dataset_string(catalog, object->arguments),
        [COLUMN_COLUMNS] = columns,
        [COLUMN_TOAST] = object->details.toast == TOAST_YES ? "yes" : "",
        [COLUMN_EXTRA_BYTES] = extra_bytes,
        [COLUMN_INHERITS] = dataset_string(catalog, object->inherits),
        [COLUMN_EXTENSION] = dataset_string(catalog, object->extension)};
    char digits[FIGURE_COUNT][12];
    for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
        const uint32_t value = object->details.figures[figure];
        snprintf(digits[figure], sizeof digits[figure], "%.0u", value);
        fields[COLUMN_FIRST_FIGURE + figure] =
            value == HIDDEN_FIGURE ? HIDDEN_FIGURE_WORD : digits[figure];
    }
    const struct row header = written_fields(is_written, catalog_column_names);
    const struct row row = written_fields(is_written, fields);
    if (json != NULL)
        put_row(json, &header, &row);
    else
        write_csv_row(file, row.fields, row.count);
}

void catalog_write(FILE *file, enum format format, const struct dataset *catalog)
{
    const struct catalog_object *objects = catalog_objects(catalog);
    bool is_written[COLUMN_COUNT];
    choose_columns(catalog, is_written);
    if (format != FORMAT_JSON) {
        const struct row header = written_fields(is_written, catalog_column_names);
        write_csv_row(file, header.fields, header.count);
        for (size_t i = 0; i < catalog->count; i++)
            write_object(file, NULL, catalog, &objects[i], is_written);
        return;
    }
    struct json json = json_begin(file);
    json_begin_array(&json, "objects");
    for (size_t i = 0; i < catalog->count; i++)
        write_object(file, &json, catalog, &objects[i], is_written);
    json_end_array(&json);
    json_end(&json);
}
