/* Loads one workload, and then times the turns that the driver asks for. */
#include "support/timing.h"
#include "support/fail.h"
#include "support/random.h"
#include "worker/worker.h"

#include <alloca.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>

enum {
    OPERATOR_TRIALS = 5,
    OPERATOR_SEARCHES = 200,
    PAGE = 4096,
    ALIGNMENT = 16
};

/* The workload as one copy of the code has loaded it. */
struct layout {
    const struct engine *engine;
    void *state;
    void *heap_padding;
    size_t stack_offset;
    double load_seconds;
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

static double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* The wall clock is the finer. The CPU's, which is read outside it, is less if others had the CPU.
 */
static double time_operations(const struct layout *layout, uint64_t operations,
                              double injected_share, struct tally *tally)
{
    const double cpu_start = cpu_seconds();
    const double start = monotonic_seconds();
    layout->engine->run(layout->state, operations, tally);
    double seconds = monotonic_seconds() - start;

    /* More operations would not do: those of a trace differ too much in cost. */
    const double injected_until = seconds * (1 + injected_share);
    while (seconds < injected_until)
        seconds = monotonic_seconds() - start;
    const double on_cpu = cpu_seconds() - cpu_start;
    return on_cpu < seconds ? on_cpu : seconds;
}

__attribute__((noinline)) static uint64_t take_turn(const struct layout *layout,
                                                    struct turn_request request,
                                                    double injected_share, struct tally *tally)
{
    volatile char *padding = alloca(layout->stack_offset + 1);
    *padding = 0;
    const struct engine *engine = layout->engine;
    if (request.skipped_operations > 0)
        engine->skip(layout->state, request.skipped_operations);
    if (engine->warm_up != NULL)
        engine->warm_up(layout->state);
    else
        engine->run(layout->state, request.warm_up_operations, &(struct tally){0});
    const double seconds = time_operations(layout, request.timed_operations, injected_share, tally);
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

static size_t random_offset(uint64_t *random)
{
    return (size_t)random_below(random, PAGE / ALIGNMENT) * ALIGNMENT;
}

static struct layout *load_layouts(const char *engine_name, size_t count, uint64_t random,
                                   const struct workload_options *options)
{
    struct layout *layouts = allocate_zeroed(count, sizeof *layouts);
    for (size_t i = 0; i < count; i++) {
        const struct engine *engine = engine_in_layout(engine_name, i);
        const double start = cpu_seconds();
        layouts[i].engine = engine;
        layouts[i].stack_offset = random_offset(&random);
        layouts[i].heap_padding = must_have(malloc(random_offset(&random) + 1));
        if (i > 0 && engine->prepare_another != NULL)
            layouts[i].state = engine->prepare_another(layouts[0].state);
        else
            layouts[i].state = engine->prepare(options);
        layouts[i].load_seconds = cpu_seconds() - start;
    }
    return layouts;
}

void *time_workload(const char *engine_name, const struct dataset *input,
                    const struct worker_settings *settings, struct worker_counts *counts)
{
    const struct workload_options options = {.input = input,
                                             .seed = settings->seed,
                                             .scale = (uint32_t)settings->scale,
                                             .partitions = (uint32_t)settings->partitions,
                                             .cache_limit = settings->cache_limit};
    const size_t count = settings->layouts > 0 ? settings->layouts : 1;
    struct layout *layouts = load_layouts(engine_name, count, settings->layout_seed, &options);
    const struct engine *engine = layouts[0].engine;
    void *state = layouts[0].state;
    struct tally tally = {0};
    if (settings->untimed_operations > 0) {
        engine->run(state, settings->untimed_operations, &tally);
        return layouts;
    }

    const struct worker_ready ready = {.period = engine->period != NULL ? engine->period(state) : 0,
                                       .can_skip = engine->skip != NULL,
                                       .warms_itself_up = engine->warm_up != NULL,
                                       .load_ns =
                                           (uint64_t)(layouts[count - 1].load_seconds * 1e9)};
    tell_driver(&ready, sizeof ready);
    const double injected_share = (double)settings->injected_ppm / 1e6;
    struct turn_request request;
    while (recv(WORKER_CHANNEL, &request, sizeof request, 0) == sizeof request) {
        const uint64_t ns = take_turn(&layouts[request.layout], request, injected_share, &tally);
        tell_driver(&ns, sizeof ns);
    }

    if (settings->times_operators)
        counts->operator_ps = operator_search_ps(&options);
    counts->checksum = tally.checksum;
    counts->searches = tally.searches;
    counts->misses = tally.misses;
    struct workload_facts facts = {0};
    if (!settings->skips_facts && engine->describe != NULL)
        engine->describe(state, &facts);
    count_facts(&facts, counts);
    count_resources(counts);
    return layouts;
}
