/*
 * In each round every arm is linked with a new layout. Then, for each workload, the arms run back
 * to back in a new order, on the same data. Slow drift thus falls on both sides of every pair.
 */
#include "experiment/rounds.h"

#include "simulator/home.h"
#include "simulator/relink.h"
#include "support/clock.h"
#include "support/random.h"
#include "support/system/interrupt.h"
#include "support/system/progress.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

struct comparison {
    struct results *results;
    struct job *jobs; /* by workload and arm */
    struct linkable workers[MAX_ARMS];
    const char *executables[MAX_ARMS];
    uint64_t random;
};

const char *cpu_name(void)
{
    const char *info = read_small_file("/proc/cpuinfo");
    const char *line = info != NULL ? strstr(info, "model name") : NULL;
    const char *colon = line != NULL ? strstr(line, ": ") : NULL;
    return colon != NULL ? text("%.*s", (int)strcspn(colon + 2, "\n"), colon + 2) : "unknown CPU";
}

static bool shuffles_layouts(const struct results *results)
{
    return *results->fixed_layout_reason == '\0';
}

static void prepare_arms(struct comparison *comparison)
{
    struct results *results = comparison->results;
    struct words names = {0};
    for (size_t arm = 0; arm < results->arm_count; arm++)
        words_add_once(&names, results->arms[arm].config.canonical);
    provide_workers(&names);
    for (size_t arm = 0; arm < results->arm_count; arm++) {
        comparison->workers[arm] = linkable_worker(results->arms[arm].config.canonical);
        comparison->executables[arm] = text("%s/arm-%02zu", scratch_folder(), arm);
        results->arms[arm].flags = comparison->workers[arm].flags;
    }
}

static void prepare_jobs(struct comparison *comparison, const struct schedule *schedule,
                         size_t workload)
{
    struct results *results = comparison->results;
    struct timed_workload *timed = &results->workloads[workload];
    progress_show(text("sizing %s", timed->name));
    const int input = workload_input(workload_named(timed->name), schedule->catalog);
    struct job *jobs = &comparison->jobs[workload * results->arm_count];
    for (size_t arm = 0; arm < results->arm_count; arm++)
        jobs[arm] = (struct job){.config = &results->arms[arm].config,
                                 .workload = timed->name,
                                 .input = input,
                                 .scale = results->scale,
                                 .partitions = results->partitions,
                                 .batches = results->batches,
                                 .timeout = schedule->timeout};
    timed->operations = pilot_operations(jobs, results->arm_count - 1, schedule->batch_seconds);
    for (size_t arm = 0; arm < results->arm_count; arm++) {
        jobs[arm].operations = timed->operations;
        if (arm > 0 && !is_control(results, arm))
            jobs[arm].extra_operations =
                (uint64_t)round((double)timed->operations * results->injected);
    }
}

/* With a fixed layout, each arm keeps that of the first round, as a single build would. */
static void choose_layouts(struct comparison *comparison, size_t round)
{
    struct results *results = comparison->results;
    uint32_t *seeds = &results->layout_seeds[round * results->arm_count];
    const bool is_new = round == 0 || shuffles_layouts(results);
    for (size_t arm = 0; arm < results->arm_count; arm++)
        seeds[arm] =
            is_new ? (uint32_t)random_next(&comparison->random) : results->layout_seeds[arm];
    if (!is_new)
        return;

    const char *failure =
        link_layouts(comparison->workers, seeds, comparison->executables, results->arm_count);
    if (failure == NULL || interrupted())
        return;
    progress_clear();
    if (round > 0)
        fail("cannot link round %zu: %s", round + 1, failure);
    warn("going on with one code layout for each configuration: %s", failure);
    results->fixed_layout_reason = failure;
    memset(comparison->executables, 0, sizeof comparison->executables);
}

/* Arms in which names merged, or work was injected, are known to differ from the others. */
static void check_same_work(const struct comparison *comparison, size_t round, size_t workload)
{
    const struct results *results = comparison->results;
    const struct job *jobs = &comparison->jobs[workload * results->arm_count];
    for (size_t arm = 1; arm < results->arm_count; arm++) {
        for (size_t other = 0; other < arm; other++) {
            const uint64_t ours = sample_at(results, round, workload, arm)->checksum;
            const uint64_t theirs = sample_at(results, round, workload, other)->checksum;
            if (ours != theirs && jobs[arm].extra_operations == jobs[other].extra_operations &&
                counters_at(results, workload, arm)->merged_names ==
                    counters_at(results, workload, other)->merged_names)
                fail("%s on %s: the worker's checksum %016" PRIx64 " disagrees with the %016" PRIx64
                     " of %s, so they did not do the same work",
                     jobs[arm].config->typed, jobs[arm].workload, ours, theirs,
                     jobs[other].config->typed);
        }
    }
}

static bool run_round(struct comparison *comparison, size_t round)
{
    struct results *results = comparison->results;
    results->data_seeds[round] = (uint32_t)random_next(&comparison->random);
    choose_layouts(comparison, round);
    for (size_t workload = 0; workload < results->workload_count; workload++) {
        size_t order[MAX_ARMS];
        random_order(&comparison->random, order, results->arm_count);
        for (size_t position = 0; position < results->arm_count; position++) {
            const size_t arm = order[position];
            struct job job = comparison->jobs[workload * results->arm_count + arm];
            job.executable = comparison->executables[arm];
            job.seed = results->data_seeds[round];
            job.layout_seed = results->layout_seeds[round * results->arm_count + arm];
            struct process worker;
            if (!run_worker(&job, &worker))
                return false;
            *sample_at(results, round, workload, arm) = sample_from(&worker);
            sample_at(results, round, workload, arm)->position = position;
            if (round == 0) {
                *counters_at(results, workload, arm) = counters_from(&worker);
                results->compiler = worker_text(&worker, "compiler");
                results->path = worker_text(&worker, "path");
            }
        }
        check_same_work(comparison, round, workload);
    }
    return true;
}

void run_comparison(struct results *results, const struct schedule *schedule)
{
    const size_t cells = results->workload_count * results->arm_count;
    if (schedule->count_instructions)
        require_valgrind();
    struct comparison comparison = {.results = results,
                                    .jobs = allocate_for_good(cells, sizeof(struct job)),
                                    .random = results->seed};
    prepare_arms(&comparison);
    for (size_t workload = 0; workload < results->workload_count; workload++)
        prepare_jobs(&comparison, schedule, workload);

    const double start = monotonic_seconds();
    for (; results->rounds < results->planned_rounds; results->rounds++) {
        progress_bar(results->rounds, results->planned_rounds, monotonic_seconds() - start);
        if (!run_round(&comparison, results->rounds))
            break;
    }
    for (size_t cell = 0; schedule->count_instructions && cell < cells && !interrupted(); cell++) {
        progress_show(text("counting instructions: %zu of %zu", cell + 1, cells));
        results->counters[cell].instructions =
            is_control(results, cell % results->arm_count)
                ? results->counters[cell + 1 - results->arm_count].instructions
                : count_instructions(comparison.jobs[cell]);
    }
    progress_clear();
}
