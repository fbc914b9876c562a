#include "report/export.h"
#include "cli/command.h"
#include "cli/inputs.h"

static enum exit_status export_catalog(const struct arguments *arguments)
{
    const struct catalog_input *input = required_catalog(arguments);
    warn_of_readings(input);
    struct output output = open_output(arguments);
    write_catalog(output.file, arguments->format, &input->catalog);
    output_close(&output);
    return EXIT_CLEAN;
}

const struct command export_command = {
    .name = "export",
    .operands = "[PATH]... ",
    .most_operands = SIZE_MAX,
    .summary = "Write a database's catalog as CSV",
    .options = TAKES_A_CATALOG,
    .formats = WRITES(TEXT) | WRITES(CSV) | WRITES(JSON),
    .examples = "export --dbname shop -o shop.csv\nexport --builtin",
    .run = export_catalog,
};
