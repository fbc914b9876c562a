/* Times one workload: load and warm up, then equal batches, of which the median counts. */
#include "support/clock.h"
#include "support/fail.h"
#include "support/median.h"
#include "worker/worker.h"

#include <alloca.h>
#include <inttypes.h>
#include <string.h>
#include <sys/resource.h>

#define PILOT_SECONDS 0.002

void print_count(const char *name, uint64_t count)
{
    printf("%s %" PRIu64 "\n", name, count);
}

void print_facts(const struct workload_facts *facts)
{
    print_count("period", facts->period);
    print_count("merged_names", facts->merged_names);
    print_count("cache_bytes", facts->cache_bytes);
    print_count("size", facts->shape.size);
    print_count("members", facts->shape.members);
    print_count("total_chain", facts->shape.total_chain);
    print_count("max_chain", facts->shape.max_chain);
    print_count("total_collisions", facts->shape.total_collisions);
    print_count("max_collisions", facts->shape.max_collisions);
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

static void print_resources(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    print_count("user_us", (uint64_t)(usage.ru_utime.tv_sec * 1000000 + usage.ru_utime.tv_usec));
    print_count("system_us", (uint64_t)(usage.ru_stime.tv_sec * 1000000 + usage.ru_stime.tv_usec));
    print_count("peak_bytes", peak_memory_bytes());
}

__attribute__((noinline)) static double time_batch(const struct workload *workload, void *state,
                                                   size_t operations, size_t stack_offset,
                                                   struct tally *tally)
{
    volatile char *padding = alloca(stack_offset + 1);
    *padding = 0;
    const double start = monotonic_seconds();
    workload->run(state, operations, tally);
    return monotonic_seconds() - start;
}

static size_t pilot_operations(const struct workload *workload, void *state, size_t period)
{
    struct tally ignored = {0};
    size_t operations = period;
    while (time_batch(workload, state, operations, 0, &ignored) < PILOT_SECONDS)
        operations *= 2;
    return operations;
}

void *time_workload(const struct workload *workload, const struct workload_options *options,
                    const struct timing_plan *plan)
{
    void *state = workload->prepare(options);
    size_t operations = plan->operations;
    if (plan->batches == 0) {
        workload->run(state, operations, &(struct tally){0});
        return state;
    }
    struct workload_facts facts = {.period = 1};
    if (operations == 0) {
        workload->describe(state, &facts);
        operations = pilot_operations(workload, state, facts.period);
    }

    struct tally tally = {0};
    workload->run(state, operations, &tally);
    tally.searches = tally.misses = 0;
    double *seconds = allocate_zeroed(plan->batches, sizeof *seconds);
    for (size_t i = 0; i < plan->batches; i++)
        seconds[i] = time_batch(workload, state, operations + plan->extra_operations,
                                plan->stack_offset, &tally);
    print_count("batch_ns", (uint64_t)(sort_for_median(seconds, plan->batches) * 1e9) + 1);
    free(seconds);

    print_count("operations", operations);
    print_count("checksum", tally.checksum);
    print_count("searches", tally.searches);
    print_count("misses", tally.misses);
    facts = (struct workload_facts){.period = 1};
    workload->describe(state, &facts);
    print_facts(&facts);
    print_resources();
    return state;
}
