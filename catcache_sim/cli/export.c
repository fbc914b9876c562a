#include "cli/inputs.h"
#include "input/read/catalog_row.h"
#include "report/data.h"

#include <string.h>

static void write_json_row(FILE *file, const char *const *fields, bool is_first)
{
    fputs(is_first ? "\n {" : ",\n {", file);
    for (size_t column = 0; column < COLUMN_COUNT; column++) {
        fprintf(file, "%s\"%s\": ", column > 0 ? ", " : "", column_names[column]);
        write_json_string(file, fields[column], strlen(fields[column]));
    }
    fputc('}', file);
}

static enum exit_status export_catalog(const struct arguments *arguments)
{
    const struct dataset *catalog = &required_catalog(arguments)->catalog;
    const bool as_json = arguments->format == FORMAT_JSON;
    struct output output = open_output(arguments);
    /* An empty toast means "no", so a catalog that does not know must not get the column. */
    const size_t columns = COLUMN_COUNT - (catalog_objects(catalog)[0].toast == TOAST_UNKNOWN);
    if (as_json)
        fputs("{\"format\": 1, \"objects\": [", output.file);
    else
        write_csv_row(output.file, column_names, columns);
    for (size_t i = 0; i < catalog->count; i++) {
        const struct catalog_object *object = &catalog_objects(catalog)[i];
        char count[8] = "";
        if (object->columns > 0)
            snprintf(count, sizeof count, "%u", object->columns);
        const char *const fields[COLUMN_COUNT] = {
            kind_names[object->kind], dataset_string(catalog, object->schema), dataset_string(catalog, object->parent),
            dataset_string(catalog, object->name), subkind_names[object->subkind], dataset_string(catalog, object->arguments),
            count, object->toast == TOAST_YES ? "yes" : ""};
        if (as_json)
            write_json_row(output.file, fields, i == 0);
        else
            write_csv_row(output.file, fields, columns);
    }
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
