/* Loads one workload, and then times the turns that the driver asks for. */
#include "support/timing.h"
#include "support/fail.h"
#include "worker/worker.h"

#include <alloca.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>

enum {
    OPERATOR_TRIALS = 5,
    OPERATOR_SEARCHES = 200
};

void count_facts(const struct workload_facts *facts, struct worker_counts *counts)
{
    counts->merged_names = facts->merged_names;
    counts->cache_bytes = facts->cache_bytes;
    counts->all_misses = facts->loads;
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

__attribute__((noinline)) static uint64_t take_turn(const struct engine *engine, void *state,
                                                    struct turn_request request,
                                                    const struct worker_settings *settings,
                                                    struct tally *tally)
{
    volatile char *padding = alloca(settings->stack_offset + 1);
    *padding = 0;
    if (engine->warm_up != NULL)
        engine->warm_up(state);
    engine->run(state, request.warm_up_operations, &(struct tally){0});
    const double start = monotonic_seconds();
    engine->run(state, request.timed_operations, tally);
    double seconds = monotonic_seconds() - start;

    /* More operations would not do: those of a trace differ too much in cost. */
    const double injected_until = seconds * (1 + (double)settings->injected_ppm / 1e6);
    while (seconds < injected_until)
        seconds = monotonic_seconds() - start;
    return (uint64_t)(seconds * 1e9) + 1;
}

/* A trace has only their number, so they are timed apart. The least time is the least disturbed. */
static uint64_t operator_search_ps(const struct workload_options *options)
{
    static void *state; /* kept, like a workload's */
    state = operators_engine.prepare(options);
    double least = 1;
    for (int trial = 0; trial < OPERATOR_TRIALS; trial++) {
        const double start = monotonic_seconds();
        operators_engine.run(state, OPERATOR_SEARCHES, &(struct tally){0});
        const double seconds = monotonic_seconds() - start;
        least = seconds < least ? seconds : least;
    }
    return (uint64_t)(least * 1e12 / OPERATOR_SEARCHES);
}

static void tell_driver(const void *message, size_t size)
{
    if (send(WORKER_CHANNEL, message, size, MSG_NOSIGNAL) != (ssize_t)size)
        fail("the worker cannot reach the driver");
}

void *time_workload(const struct engine *engine, const struct dataset *input,
                    const struct worker_settings *settings, struct worker_counts *counts)
{
    const struct workload_options options = {.input = input,
                                             .seed = settings->seed,
                                             .scale = (uint32_t)settings->scale,
                                             .partitions = (uint32_t)settings->partitions,
                                             .cache_limit = settings->cache_limit};
    void *state = engine->prepare(&options);
    struct tally tally = {0};
    if (settings->untimed_operations > 0) {
        engine->run(state, settings->untimed_operations, &tally);
        return state;
    }

    const struct worker_ready ready = {.period =
                                           engine->period != NULL ? engine->period(state) : 1};
    tell_driver(&ready, sizeof ready);
    struct turn_request request;
    while (recv(WORKER_CHANNEL, &request, sizeof request, 0) == sizeof request) {
        const uint64_t ns = take_turn(engine, state, request, settings, &tally);
        tell_driver(&ns, sizeof ns);
    }

    if (settings->times_operators)
        counts->operator_ps = operator_search_ps(&options);
    counts->checksum = tally.checksum;
    counts->searches = tally.searches;
    counts->misses = tally.misses;
    struct workload_facts facts = {0};
    if (!settings->skips_facts)
        engine->describe(state, &facts);
    count_facts(&facts, counts);
    count_resources(counts);
    return state;
}
