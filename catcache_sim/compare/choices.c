#include "compare/choices.h"

#include "experiment/command/plan.h"

#include <string.h>

enum {
    MAX_PARTITIONS = 1000000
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
    if (catalog_is_named(arguments) && !takes_catalog)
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

size_t parse_cache_limit(const char *size)
{
    const size_t length = strspn(size, "0123456789");
    const struct words units = WORDS("", "K", "M", "G");
    for (size_t i = 0; i < units.count; i++) {
        uint64_t count;
        if (strcasecmp(size + length, units.items[i]) == 0 &&
            parse_whole(text_of("%.*s", (int)length, size), MOST_CACHE_LIMIT >> 10 * i, &count) &&
            count > 0)
            return count << 10 * i;
    }
    fail("--cache-limit must be a size such as 65536, 256K, 4M or 1G, up to 1024G, not \"%s\"",
         size);
}

size_t chosen_cache_limit(const struct arguments *arguments, const struct config *configs,
                          size_t count)
{
    const char *bounded = NULL;
    for (size_t i = 0; i < count; i++)
        if (config_is_bounded(&configs[i]))
            bounded = configs[i].typed;
    const char *size = option_text(arguments, OPTION_CACHE_LIMIT, NULL);
    if (bounded != NULL && size == NULL)
        fail("%s needs a --cache-limit, such as 256K", bounded);
    if (bounded == NULL && size != NULL)
        fail("--cache-limit needs a configuration that evicts, such as %u+lru",
             configs[0].namedatalen);
    if (arguments->values[OPTION_CACHE_LIMIT].count > 1)
        fail("give one --cache-limit; catcache_sim replay takes several");
    return size != NULL ? parse_cache_limit(size) : 0;
}

struct job job_settings(const struct arguments *arguments)
{
    struct job job = {0};
    job.settings.scale = chosen_scale(arguments);
    job.settings.partitions = option_whole(arguments, OPTION_PARTITIONS, 1, MAX_PARTITIONS, 1000);
    job.timeout = chosen_timeout(arguments);
    return job;
}
