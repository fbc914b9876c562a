#include "cli/inputs.h"
#include "input/catalog/csv/row.h"
#include "report/formats/data.h"

#include <string.h>

/* An empty toast or extra_bytes means none, so a catalog that does not know must not get the
 * column. */
static size_t known_columns(const struct catalog_object *object, const char *const *all,
                            const char **known)
{
    size_t count = 0;
    for (size_t column = 0; column < COLUMN_COUNT; column++)
        if ((column != COLUMN_TOAST || object->toast != TOAST_UNKNOWN) &&
            (column != COLUMN_EXTRA_BYTES || object->knows_extra_bytes))
            known[count++] = all[column];
    return count;
}

static void write_object(FILE *file, const struct dataset *catalog, size_t index,
                         const char *const *json_names)
{
    const struct catalog_object *object = &catalog_objects(catalog)[index];
    char columns[8], extra_bytes[8];
    snprintf(columns, sizeof columns, "%.0u", object->columns); /* nothing for 0 */
    snprintf(extra_bytes, sizeof extra_bytes, "%.0u", object->extra_bytes);
    const char *fields[COLUMN_COUNT] = {kind_names[object->kind],
                                        dataset_string(catalog, object->schema),
                                        dataset_string(catalog, object->parent),
                                        dataset_string(catalog, object->name),
                                        subkind_names[object->subkind],
                                        dataset_string(catalog, object->arguments),
                                        columns,
                                        object->toast == TOAST_YES ? "yes" : "",
                                        extra_bytes};
    const size_t count = known_columns(object, fields, fields);
    if (json_names == NULL) {
        write_csv_row(file, fields, count);
        return;
    }
    fputs(index == 0 ? "\n {" : ",\n {", file);
    for (size_t i = 0; i < count; i++) {
        fprintf(file, "%s\"%s\": ", i > 0 ? ", " : "", json_names[i]);
        write_json_string(file, fields[i], strlen(fields[i]));
    }
    fputc('}', file);
}

static enum exit_status export_catalog(const struct arguments *arguments)
{
    const struct dataset *catalog = &required_catalog(arguments)->catalog;
    const bool as_json = arguments->format == FORMAT_JSON;
    const char *names[COLUMN_COUNT];
    const size_t columns = known_columns(catalog_objects(catalog), column_names, names);
    struct output output = open_output(arguments);
    if (as_json)
        fputs("{\"format\": 1, \"objects\": [", output.file);
    else
        write_csv_row(output.file, names, columns);
    for (size_t i = 0; i < catalog->count; i++)
        write_object(output.file, catalog, i, as_json ? names : NULL);
    fputs(as_json ? "\n]}\n" : "", output.file);
    output_close(&output);
    return EXIT_CLEAN;
}

const struct command export_command = {
    .name = "export",
    .operands = "",
    .summary = "Write a database's catalog as CSV",
    .options = TAKES_A_CATALOG,
    .formats = WRITES(TEXT) | WRITES(CSV) | WRITES(JSON),
    .examples = "export --dbname shop -o shop.csv\nexport --builtin",
    .run = export_catalog,
};
