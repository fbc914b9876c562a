#include "compare/plan.h"

enum {
    MAX_SCALE = 1000,
    MAX_PARTITIONS = 1000000,
    MAX_TIMEOUT = 86400
};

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
    if (names_catalog(arguments) && !takes_catalog)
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
