#include "cli/inputs.h"

#include "input/bundled.h"
#include "input/catalog/file/reader.h"

#include <string.h>
#include <unistd.h>

enum {
    MAX_SCALE = 1000,
    MAX_PARTITIONS = 1000000,
    MAX_TIMEOUT = 86400
};

static struct catalog_input *load_catalog(const struct arguments *arguments, const char *path)
{
    const char *database = option_text(arguments, OPTION_DBNAME, NULL);
    const bool builtin = has_option(arguments, OPTION_BUILTIN);
    if (arguments->values[OPTION_CATALOG].count + (database != NULL || builtin) > 1)
        fail("give one catalog: --catalog, --dbname or --builtin");

    struct catalog_input *input = allocate_for_good(1, sizeof *input);
    struct source source = bundled_source(BUNDLED_CATALOG);
    struct problem problem;
    bool opened = true;
    if (database != NULL)
        opened = source_open_database(&source, database, builtin, &input->database, &problem);
    else if (!builtin)
        opened = source_open_file(&source, path, &problem);
    if (!opened)
        fail("%s", problem.text);
    protect_input(arguments, strcmp(path, "-") == 0 ? "/dev/stdin" : path);
    if (database != NULL ? strcmp(input->database.encoding, "SQL_ASCII") == 0 : !builtin)
        source.encoding = option_text(arguments, OPTION_ENCODING, NULL);
    input->name = as_utf8(source.name);

    size_t title_lines;
    if (!read_catalog(&input->catalog, &source, &title_lines, &problem))
        fail("%s", problem.text);
    if (title_lines > 0)
        warn("%s: took %s above the header as a title", input->name, counted(title_lines, "line"));
    if (input->catalog.count == 0)
        fail("%s holds no names", input->name);
    return input;
}

struct catalog_input *optional_catalog(const struct arguments *arguments)
{
    const bool named = has_option(arguments, OPTION_CATALOG) ||
                       has_option(arguments, OPTION_DBNAME) ||
                       has_option(arguments, OPTION_BUILTIN);
    return named ? load_catalog(arguments, option_text(arguments, OPTION_CATALOG, "")) : NULL;
}

struct catalog_input *required_catalog(const struct arguments *arguments)
{
    struct catalog_input *input = optional_catalog(arguments);
    if (input == NULL && isatty(STDIN_FILENO))
        fail("give a catalog: --catalog FILE, --dbname DATABASE, --builtin, or names on standard "
             "input");
    return input != NULL ? input : load_catalog(arguments, "-");
}

size_t chosen_sizes(const struct arguments *arguments, uint32_t sizes[MAX_SIZES])
{
    struct words given = {0};
    words_add_split(&given,
                    has_option(arguments, OPTION_NAMEDATALEN)
                        ? words_join(&arguments->values[OPTION_NAMEDATALEN], ",")
                        : "32,64,128,256,512",
                    ",");
    if (given.count == 0 || given.count > MAX_SIZES)
        fail("give from 1 to %d sizes", MAX_SIZES);
    size_t count = 0;
    for (size_t i = 0; i < given.count; i++) {
        sizes[count] = parse_namedatalen(given.items[i]);
        bool is_new = true;
        for (size_t earlier = 0; earlier < count; earlier++)
            if (sizes[earlier] == sizes[count])
                is_new = false;
        if (is_new)
            count++;
    }
    return count;
}

struct words chosen_workloads(const struct arguments *arguments, struct words otherwise)
{
    const struct words *given =
        has_option(arguments, OPTION_WORKLOAD) ? &arguments->values[OPTION_WORKLOAD] : &otherwise;
    struct words chosen = {0};
    bool takes_catalog = false;
    for (size_t i = 0; i < given->count; i++) {
        words_add_once(&chosen, given->items[i]);
        if (workload_takes_catalog(given->items[i]))
            takes_catalog = true;
    }
    if ((has_option(arguments, OPTION_CATALOG) || has_option(arguments, OPTION_DBNAME)) &&
        !takes_catalog)
        fail("only the workload lookup uses a catalog, and it is not among those chosen");
    return chosen;
}

struct workload *load_workloads(const struct words *names, const struct catalog_input *input)
{
    struct workload *workloads = allocate_for_good(names->count, sizeof *workloads);
    for (size_t i = 0; i < names->count; i++)
        workloads[i] = shipped_workload(names->items[i], input != NULL ? &input->catalog : NULL);
    return workloads;
}

struct job job_settings(const struct arguments *arguments)
{
    struct job job = {0};
    job.settings.scale = option_whole(arguments, OPTION_SCALE, 1, MAX_SCALE, 1);
    job.settings.partitions = option_whole(arguments, OPTION_PARTITIONS, 1, MAX_PARTITIONS, 1000);
    job.timeout = option_whole(arguments, OPTION_TIMEOUT, 1, MAX_TIMEOUT, 60);
    return job;
}
