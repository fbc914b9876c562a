#include "report/footprint.h"
#include "cli/command.h"
#include "cli/inputs.h"

enum {
    MAX_CONNECTIONS = 262143 /* the server's own limit */
};

static enum exit_status footprint(const struct arguments *arguments)
{
    uint32_t sizes[MAX_SIZES];
    struct footprint_report report = {
        .sizes = sizes,
        .size_count = chosen_sizes(arguments, sizes),
        .connections = option_whole(arguments, OPTION_CONNECTIONS, 1, MAX_CONNECTIONS, 1)};
    const double touched = option_share(arguments, OPTION_TOUCHED, 0, 100, 100);
    struct catalog_input *input = required_catalog(arguments);
    settle_catalog(arguments, input, 0);
    struct footprint_model model = footprint_model(&input->catalog, touched);
    report.catalog = input->name;
    report.model = &model;

    struct output output = open_output(arguments);
    write_footprint(output.file, arguments->format, &report);
    footprint_model_free(&model);
    output_close(&output);
    return EXIT_CLEAN;
}

const struct command footprint_command = {
    .name = "footprint",
    .operands = "[PATH]... ",
    .most_operands = SIZE_MAX,
    .summary = "Predict a catalog's memory per backend and size on disk",
    .options = TAKES_A_CATALOG | TAKES(NAMEDATALEN) | TAKES(CONNECTIONS) | TAKES(TOUCHED),
    .formats = WRITES_DOCUMENTS,
    .examples = "footprint --dbname shop --connections 300\n"
                "footprint --catalog shop.csv --namedatalen 96 --touched 20",
    .run = footprint,
};
