/* Counts the instructions of a worker's operations, under valgrind. */
#include "compare/workers/job.h"

#include "support/system/home.h"
#include "support/system/process.h"

#include <stdlib.h>
#include <string.h>

enum {
    FEWEST_COUNTED_OPERATIONS = 20000,
    VALGRIND_SLOWDOWN = 20
};

/* The seed and the layout are fixed, so that nothing but the number of operations varies. */
static double instructions_in_all(const struct job *job, uint64_t operations)
{
    struct job counted = {.config = job->config,
                          .workload = job->workload,
                          .timeout = job->timeout * VALGRIND_SLOWDOWN,
                          .settings = {.seed = 1,
                                       .scale = job->settings.scale,
                                       .partitions = job->settings.partitions,
                                       .cache_limit = job->settings.cache_limit,
                                       .untimed_operations = operations}};
    words_add_split(&counted.wrapper,
                    "valgrind --tool=cachegrind --cache-sim=no --quiet "
                    "--cachegrind-out-file=%q{TMPDIR}/cachegrind.out",
                    " ");
    struct worker_report report;
    if (!run_worker(&counted, &report))
        return NOT_MEASURED;

    static const char label[] = "\nsummary:";
    const char *file = read_small_file(text_of("%s/cachegrind.out", scratch_folder()));
    const char *summary = file != NULL ? strstr(file, label) : NULL;
    if (summary == NULL)
        fail("valgrind left no count for %s on %s", job->config->typed, job->workload->label);
    return strtod(summary + strlen(label), NULL);
}

/* The difference of two runs, so that loading cancels out. */
double count_instructions(const struct job *job, uint64_t period)
{
    const uint64_t operations = (FEWEST_COUNTED_OPERATIONS + period - 1) / period * period;
    const double once = instructions_in_all(job, operations);
    const double twice = instructions_in_all(job, 2 * operations);
    return (twice - once) / (double)operations;
}
