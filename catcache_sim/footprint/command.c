/* The footprint command: prices a catalog, or recorded backends. */
#include "support/options/command.h"
#include "catalog/file/reader.h"
#include "catalog/load/options.h"
#include "footprint/footprint.h"
#include "footprint/inventory.h"
#include "layout/namedatalen.h"
#include "recorder/trace/reader.h"

enum {
    MAX_CONNECTIONS = 262143 /* the server's own limit */
};

static const struct backend *largest_backend(const struct backend *backends, size_t count)
{
    const struct backend *largest = backends;
    uint64_t most_bytes = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t bytes = footprint_at(&backends[i], DEFAULT_NAMEDATALEN).backend_bytes;
        if (bytes >= most_bytes) {
            largest = &backends[i];
            most_bytes = bytes;
        }
    }
    return largest;
}

static struct words all_traces(const struct words *given)
{
    struct words paths = {0};
    for (size_t i = 0; i < given->count; i++) {
        const struct words found = traces_at(given->items[i]);
        words_add_all(&paths, &found);
    }
    return paths;
}

static void write_report(const struct arguments *arguments, const struct footprint_report *report)
{
    struct output output = open_output(arguments);
    write_footprint(output.file, arguments->format, report);
    output_close(&output);
}

static void price_traces(const struct arguments *arguments, struct footprint_report report)
{
    if (catalog_is_named(arguments) || arguments->operands.count > 0 ||
        has_option(arguments, OPTION_BUILTIN) || has_option(arguments, OPTION_TOUCHED))
        fail("a trace says what its backend had loaded, so --trace takes no catalog or --touched");
    const struct words paths = all_traces(&arguments->values[OPTION_TRACE]);
    struct backend *backends = allocate_for_good(paths.count, sizeof *backends);
    for (size_t i = 0; i < paths.count; i++) {
        struct trace trace = load_trace(arguments, paths.items[i]);
        backends[i] = backend_of_trace(&trace, report.builtin);
        backends[i].name = as_utf8(paths.items[i]);
        trace_free(&trace);
    }
    report.backend = &backends[median_backend(backends, paths.count)];
    report.largest = paths.count > 1 ? largest_backend(backends, paths.count) : NULL;
    report.backend_count = paths.count;
    write_report(arguments, &report);
    for (size_t i = 0; i < paths.count; i++)
        backend_free(&backends[i]);
}

static void price_catalog(const struct arguments *arguments, struct footprint_report report)
{
    const double touched = option_share(arguments, OPTION_TOUCHED, 0, 100, 100);
    struct catalog_input *input = catalog_load(chosen_catalog(arguments));
    catalog_settle(input, 0, NULL);
    struct inventory own = take_inventory(&input->catalog, USER_OBJECTS);
    struct backend backend = backend_of_catalog(&own, report.builtin, touched);
    backend.name = input->name;
    if (input->request.with_database)
        backend_add_memberships(&backend, &input->database.memberships);
    report.unread = catalog_unread_count(input);
    report.own_size = catalog_server_size(input);
    uint32_t sizes[MAX_SIZES];
    if (!has_option(arguments, OPTION_NAMEDATALEN)) {
        memcpy(sizes, report.sizes, report.size_count * sizeof *sizes);
        report.sizes = sizes;
        report.size_count = sizes_insert(sizes, report.size_count, report.own_size);
    }
    report.backend = &backend;
    report.own = &own;
    write_report(arguments, &report);
    backend_free(&backend);
    inventory_free(&own);
}

static enum exit_status footprint(const struct arguments *arguments)
{
    struct dataset catalog = builtin_catalog();
    struct inventory builtin = take_inventory(&catalog, BUILTIN_OBJECTS);
    uint32_t sizes[MAX_SIZES];
    struct footprint_report report = {
        .builtin = &builtin,
        .own_size = DEFAULT_NAMEDATALEN,
        .sizes = sizes,
        .size_count = chosen_sizes(arguments, sizes),
        .connections = option_whole(arguments, OPTION_CONNECTIONS, 1, MAX_CONNECTIONS, 1)};
    if (has_option(arguments, OPTION_TRACE))
        price_traces(arguments, report);
    else
        price_catalog(arguments, report);
    inventory_free(&builtin);
    dataset_free(&catalog);
    return EXIT_CLEAN;
}

const struct command footprint_command = {
    .name = "footprint",
    .operands = "[PATH]... ",
    .most_operands = SIZE_MAX,
    .summary = "Predict a backend's cache memory, and the catalog's size on disk",
    .options =
        TAKES_A_CATALOG | TAKES(TRACE) | TAKES(NAMEDATALEN) | TAKES(CONNECTIONS) | TAKES(TOUCHED),
    .own_help = {[OPTION_TRACE] = "a trace, or a folder of them; may be repeated"},
    .formats = WRITES_DOCUMENTS,
    .examples = "footprint --dbname shop --connections 300\n"
                "footprint --trace traces\n"
                "footprint --catalog shop.csv --namedatalen 96 --touched 20",
    .run = footprint,
};
