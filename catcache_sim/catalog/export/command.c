/* The export command: any input, written as one catalog file. */
#include "support/options/command.h"
#include "catalog/export/writer.h"
#include "catalog/load/options.h"

static enum exit_status export_catalog(const struct arguments *arguments)
{
    uint32_t sizes[MAX_SIZES] = {0};
    if (has_option(arguments, OPTION_NAMEDATALEN) && chosen_sizes(arguments, sizes) > 1)
        fail("export takes one size");
    struct catalog_input *input = catalog_load(chosen_catalog(arguments));
    catalog_settle(input, sizes[0], option_text(arguments, OPTION_DATABASE_ENCODING, NULL));
    struct output output = open_output(arguments);
    catalog_write(output.file, arguments->format, &input->catalog);
    output_close(&output);
    return EXIT_CLEAN;
}

const struct command export_command = {
    .name = "export",
    .operands = "[PATH]... ",
    .most_operands = SIZE_MAX,
    .summary = "Write a catalog as CSV; with a size, as a server of that size would store it",
    .options = TAKES_A_CATALOG | TAKES(NAMEDATALEN) | TAKES(DATABASE_ENCODING),
    .formats = WRITES(TEXT) | WRITES(CSV) | WRITES(JSON),
    .examples =
        "export --dbname shop -o shop.csv\nexport db/migrations --namedatalen 64\nexport --builtin",
    .run = export_catalog,
};
