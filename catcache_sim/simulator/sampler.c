#include "simulator/sampler.h"

#include "simulator/home.h"
#include "simulator/instructions.h"
#include "simulator/relink.h"
#include "support/system/interrupt.h"
#include "support/system/progress.h"

struct simulator {
    const struct simulation *simulation;
    struct results *results;
    struct linkable workers[MAX_ARMS];
    const char *executables[MAX_ARMS];
    bool relinks;
    struct round round;
};

static struct job job_for(const struct simulator *simulator, size_t workload, size_t arm)
{
    const struct results *results = simulator->results;
    struct job job = {.config = &simulator->simulation->configs[arm],
                      .workload = &simulator->simulation->workloads[workload],
                      .timeout = simulator->simulation->timeout,
                      .settings = {.scale = results->scale,
                                   .partitions = results->partitions,
                                   .batches = results->batches,
                                   .operations = results->workloads[workload].operations}};
    if (is_candidate(results, arm))
        job.settings.extra_operations =
            (uint64_t)round((double)job.settings.operations * results->injected);
    return job;
}

static void prepare_arms(struct simulator *simulator)
{
    struct results *results = simulator->results;
    const struct config *configs = simulator->simulation->configs;
    struct words names = {0};
    for (size_t arm = 0; arm < results->arm_count; arm++)
        words_add_once(&names, configs[arm].canonical);
    provide_workers(&names);
    for (size_t arm = 0; arm < results->arm_count; arm++) {
        simulator->workers[arm] = linkable_worker(configs[arm].canonical);
        simulator->executables[arm] = text("%s/arm-%02zu", scratch_folder(), arm);
        results->arms[arm].built_as = configs[arm].canonical;
        results->arms[arm].namedatalen = configs[arm].namedatalen;
        results->arms[arm].flags = simulator->workers[arm].flags;
    }
}

static void size_workload(struct simulator *simulator, size_t workload)
{
    struct results *results = simulator->results;
    progress_show(text("sizing %s", results->workloads[workload].name));
    struct job jobs[MAX_ARMS];
    const size_t without_control = results->arm_count - 1;
    for (size_t arm = 0; arm < without_control; arm++)
        jobs[arm] = job_for(simulator, workload, arm);
    results->workloads[workload].operations =
        pilot_operations(jobs, without_control, simulator->simulation->batch_seconds);
}

static void prepare(void *state, struct results *results)
{
    struct simulator *simulator = state;
    simulator->results = results;
    if (simulator->simulation->count_instructions)
        require_valgrind();
    prepare_arms(simulator);
    for (size_t workload = 0; workload < results->workload_count; workload++)
        size_workload(simulator, workload);
}

static const char *start_round(void *state, const struct round *round)
{
    struct simulator *simulator = state;
    simulator->round = *round;
    if (!round->has_new_layouts)
        return NULL;
    const char *failure = link_layouts(simulator->workers, round->layout_seeds,
                                       simulator->executables, simulator->results->arm_count);
    simulator->relinks = failure == NULL;
    return failure;
}

static bool take_turn(void *state, size_t workload, size_t arm, struct sample *sample,
                      struct counters *counters)
{
    struct simulator *simulator = state;
    struct job job = job_for(simulator, workload, arm);
    job.executable = simulator->relinks ? simulator->executables[arm] : NULL;
    job.settings.seed = simulator->round.data_seed;
    job.layout_seed = simulator->round.layout_seeds[arm];
    struct worker_report report;
    if (!run_worker(&job, &report))
        return false;
    *sample = sample_from(&report);
    *counters = counters_from(&report);
    simulator->results->compiler = report.compiler;
    simulator->results->path = report.path;
    return true;
}

static void stop(void *state)
{
    const struct simulator *simulator = state;
    const struct results *results = simulator->results;
    if (!simulator->simulation->count_instructions)
        return;
    for (size_t workload = 0; workload < results->workload_count; workload++) {
        for (size_t arm = 0; arm < results->arm_count && !interrupted(); arm++) {
            progress_show(text("counting instructions: %s on %s", arm_label(results, arm),
                               results->workloads[workload].name));
            const struct job job = job_for(simulator, workload, arm);
            counters_at(results, workload, arm)->instructions_per_op =
                is_control(results, arm) ? counters_at(results, workload, 0)->instructions_per_op
                                         : count_instructions(&job);
        }
    }
}

struct sampler simulator_sampler(const struct simulation *simulation)
{
    struct simulator *simulator = allocate_for_good(1, sizeof *simulator);
    simulator->simulation = simulation;
    return (struct sampler){simulator, prepare, start_round, take_turn, stop};
}
