/* Times one workload: load and warm up, then equal batches, of which the median counts. */
#include "support/clock.h"
#include "support/fail.h"
#include "support/median.h"
#include "worker/worker.h"

#include <alloca.h>
#include <string.h>
#include <sys/resource.h>

#define PILOT_SECONDS 0.002

void count_facts(const struct workload_facts *facts, struct worker_counts *counts)
{
    counts->period = facts->period;
    counts->merged_names = facts->merged_names;
    counts->cache_bytes = facts->cache_bytes;
    counts->size = facts->shape.size;
    counts->members = facts->shape.members;
    counts->total_chain = facts->shape.total_chain;
    counts->max_chain = facts->shape.max_chain;
    counts->total_collisions = facts->shape.total_collisions;
    counts->max_collisions = facts->shape.max_collisions;
}

/* getrusage's peak would include the driver's, which is inherited across exec. */
static uint64_t peak_memory_bytes(void)
{
    uint64_t kilobytes = 0;
    FILE *status = fopen("/proc/self/status", "r");
    for (char line[256]; status != NULL && fgets(line, sizeof line, status) != NULL;)
        if (strncmp(line, "VmHWM:", 6) == 0)
            kilobytes = strtoull(line + 6, NULL, 10);
    if (status != NULL)
        fclose(status);
    return kilobytes * 1024;
}

static uint64_t microseconds(struct timeval time)
{
    return (uint64_t)time.tv_sec * 1000000 + (uint64_t)time.tv_usec;
}

static void count_resources(struct worker_counts *counts)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    counts->user_us = microseconds(usage.ru_utime);
    counts->system_us = microseconds(usage.ru_stime);
    counts->peak_bytes = peak_memory_bytes();
}

__attribute__((noinline)) static double time_batch(const struct engine *engine, void *state,
                                                   size_t operations, size_t stack_offset,
                                                   struct tally *tally)
{
    volatile char *padding = alloca(stack_offset + 1);
    *padding = 0;
    const double start = monotonic_seconds();
    engine->run(state, operations, tally);
    return monotonic_seconds() - start;
}

static size_t pilot_operations(const struct engine *engine, void *state, size_t period)
{
    struct tally ignored = {0};
    size_t operations = period;
    while (time_batch(engine, state, operations, 0, &ignored) < PILOT_SECONDS)
        operations *= 2;
    return operations;
}

void *time_workload(const struct engine *engine, const struct dataset *input,
                    const struct worker_settings *settings, struct worker_counts *counts)
{
    const struct workload_options options = {.input = input,
                                             .seed = settings->seed,
                                             .scale = (uint32_t)settings->scale,
                                             .partitions = (uint32_t)settings->partitions};
    void *state = engine->prepare(&options);
    size_t operations = settings->operations;
    if (settings->batches == 0) {
        engine->run(state, operations, &(struct tally){0});
        return state;
    }
    struct workload_facts facts = {.period = 1};
    if (operations == 0) {
        engine->describe(state, &facts);
        operations = pilot_operations(engine, state, facts.period);
    }

    struct tally tally = {0};
    engine->run(state, operations, &tally);
    tally = (struct tally){.checksum = tally.checksum};
    double *seconds = allocate_zeroed(settings->batches, sizeof *seconds);
    for (size_t i = 0; i < settings->batches; i++)
        seconds[i] = time_batch(engine, state, operations + settings->extra_operations,
                                settings->stack_offset, &tally);
    counts->batch_ns = (uint64_t)(sort_for_median(seconds, settings->batches) * 1e9) + 1;
    free(seconds);

    counts->operations = operations;
    counts->checksum = tally.checksum;
    counts->searches = tally.searches;
    counts->misses = tally.misses;
    facts = (struct workload_facts){.period = 1};
    engine->describe(state, &facts);
    count_facts(&facts, counts);
    count_resources(counts);
    return state;
}
