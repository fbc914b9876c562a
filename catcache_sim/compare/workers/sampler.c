#include "compare/workers/sampler.h"

#include "compare/workers/activities.h"
#include "compare/workers/relink.h"
#include "compare/workers/turn_plan.h"
#include "support/fail.h"
#include "support/system/home.h"

#define SOLO_SECONDS 0.04

enum {
    ROUNDS_BETWEEN_ACTIVITIES = 2
};

struct simulator {
    const struct simulation *simulation;
    struct results *results;
    struct linkable linkables[MAX_ARMS];
    bool relinks;
    uint32_t linked_layouts; /* in each program */
    struct turn_plan plans[MAX_WORKLOADS];
    struct worker_counts whole_traces[MAX_WORKLOADS][MAX_ARMS]; /* as at a recording's end */
    struct activity_trials activity_trials;

    struct round round;
    size_t workload;
    struct worker workers[MAX_ARMS];
};

static struct job job_for(const struct simulator *simulator, size_t workload, size_t arm)
{
    const struct results *results = simulator->results;
    return (struct job){.config = &simulator->simulation->configs[arm],
                        .workload = &simulator->simulation->workloads[workload],
                        .timeout = simulator->simulation->timeout,
                        .settings = {.scale = results->scale,
                                     .partitions = results->partitions,
                                     .cache_limit = results->cache_limit}};
}

static struct words axes_of(const struct workload *workloads, size_t count)
{
    struct words axes = {0};
    for (size_t i = 0; i < count; i++)
        words_add_split(&axes, workloads[i].axes, " ");
    return axes;
}

static void name_parts(struct arm *arm, const struct config *config, const struct words *axes)
{
    arm->parts = parts_on_axes(config, axes);
    for (size_t i = 0; i < arm->parts.count; i++)
        words_add(&arm->part_descriptions, part_named(arm->parts.items[i])->description);
}

/* Such as 128+strlen; or +dynahash where the size plays no part. Defaults are left out. */
static const char *depends_on(const struct config *config, const struct workload *workload)
{
    const struct words axes = axes_of(workload, 1);
    const struct words felt = parts_on_axes(config, &axes);
    struct words chosen = {0};
    words_add_split(&chosen, config->canonical, "+");
    const char *name = words_have(&axes, "size") ? chosen.items[0] : "";
    for (size_t i = 1; i < chosen.count; i++)
        if (words_have(&felt, chosen.items[i]))
            name = text_of("%s+%s", name, chosen.items[i]);
    return name;
}

static void prepare_arms(struct simulator *simulator)
{
    struct results *results = simulator->results;
    const struct config *configs = simulator->simulation->configs;
    struct words names = {0};
    for (size_t arm = 0; arm < results->arm_count; arm++)
        words_add_once(&names, configs[arm].canonical);
    provide_workers(names);
    const struct words axes = axes_of(simulator->simulation->workloads, results->workload_count);
    for (size_t arm = 0; arm < results->arm_count; arm++) {
        results->arms[arm].built_as = configs[arm].canonical;
        results->arms[arm].namedatalen = configs[arm].namedatalen;
        name_parts(&results->arms[arm], &configs[arm], &axes);
    }
}

static void size_workload(struct simulator *simulator, size_t workload)
{
    struct results *results = simulator->results;
    progress_show(text_of("sizing %s", results->workloads[workload].name));
    struct job jobs[MAX_ARMS];
    const size_t without_control = results->arm_count - 1;
    struct worker_counts *whole_traces = simulator->whole_traces[workload];
    for (size_t arm = 0; arm < without_control; arm++) {
        jobs[arm] = job_for(simulator, workload, arm);
        if (jobs[arm].workload->kind != WORKLOAD_RECORDED)
            continue;
        whole_traces[arm] = play_whole_trace(&jobs[arm]);
        jobs[arm].settings.layouts = 2; /* since only the first has to translate the events */
    }
    whole_traces[without_control] = whole_traces[0];
    const struct simulation *simulation = simulator->simulation;
    const struct workload_costs costs = try_workload(jobs, without_control);
    const struct turn_plan plan =
        simulation->is_solo
            ? plan_long_turns(&costs, SOLO_SECONDS, 1)
            : plan_turns(&costs, simulation->effort.seconds, simulation->effort.layouts);
    simulator->plans[workload] = plan;
    results->workloads[workload].operations = (uint64_t)round(plan.operations);
    results->workloads[workload].turns = plan.count;
    results->workloads[workload].repeats = plan.repeats;
    if (plan.layouts > simulator->linked_layouts && *results->fixed_layout_reason == '\0')
        simulator->linked_layouts = plan.layouts;
    if (plan.count > results->batches)
        results->batches = plan.count;
}

static void prepare(void *state, struct results *results)
{
    struct simulator *simulator = state;
    simulator->results = results;
    simulator->linked_layouts = 1;
    if (simulator->simulation->count_instructions)
        require_valgrind();
    prepare_arms(simulator);
    for (size_t workload = 0; workload < results->workload_count; workload++)
        size_workload(simulator, workload);
    for (size_t arm = 0; arm < results->arm_count; arm++)
        simulator->linkables[arm] = linkable_worker(simulator->simulation->configs[arm].canonical,
                                                    text_of("%s/arm-%02zu", scratch_folder(), arm),
                                                    simulator->linked_layouts);
}

static bool times_activities(const struct simulator *simulator, size_t round)
{
    const struct results *results = simulator->results;
    return round % ROUNDS_BETWEEN_ACTIVITIES == 0 &&
           simulator->activity_trials.count < MOST_ACTIVITY_TRIALS &&
           results_have_workloads(results, WORKLOAD_RECORDED) && varies_in_size(results);
}

static const char *start_round(void *state, const struct round *round)
{
    struct simulator *simulator = state;
    simulator->round = *round;
    if (times_activities(simulator, round->number))
        time_activities(&simulator->activity_trials, simulator->results,
                        simulator->simulation->configs, simulator->simulation->timeout);
    if (!round->has_new_layouts)
        return NULL;
    const char *failure =
        link_layouts(simulator->linkables, round->layout_seeds, simulator->results->arm_count);
    simulator->relinks = failure == NULL;
    return failure;
}

/* Workers load on any CPU. They take turns on one, and the driver waits there too. */
static void start_workload(void *state, size_t workload)
{
    struct simulator *simulator = state;
    const size_t arm_count = simulator->results->arm_count;
    simulator->workload = workload;
    const bool has_copies = simulator->relinks && simulator->linked_layouts > 1;
    simulator->results->workloads[workload].layouts =
        has_copies ? simulator->plans[workload].layouts : 1;
    for (size_t arm = 0; arm < arm_count; arm++) {
        struct job job = job_for(simulator, workload, arm);
        job.executable = simulator->relinks ? simulator->linkables[arm].executable : NULL;
        job.settings.seed = simulator->round.data_seed;
        job.settings.skips_facts = simulator->round.number > 0;
        job.settings.times_operators = job.workload->kind == WORKLOAD_RECORDED;
        if (is_candidate(simulator->results, arm))
            job.settings.injected_ppm = (uint64_t)round(simulator->results->injected * 1e6);
        job.settings.layouts = simulator->plans[workload].layouts;
        job.settings.layout_seed = simulator->round.layout_seeds[arm];
        worker_start(&simulator->workers[arm], &job);
    }
    for (size_t arm = 0; arm < arm_count; arm++)
        worker_await(&simulator->workers[arm]);
    pin_to_timing_cpu(0);
}

static double take_turn(void *state, size_t arm, size_t turn)
{
    struct simulator *simulator = state;
    const struct turn_plan *plan = &simulator->plans[simulator->workload];
    double ns;
    worker_take_turn(&simulator->workers[arm], planned_turn(plan, (uint32_t)turn), &ns);
    return ns / plan->operations;
}

static void complete_counters(const struct simulator *simulator, size_t arm,
                              struct counters *counters)
{
    const struct job *job = &simulator->workers[arm].job;
    const struct timed_workload *timed = &simulator->results->workloads[simulator->workload];
    counters->depends_on = depends_on(job->config, job->workload);
    counters->misses_per_op = counters->misses / (double)(timed->operations * timed->turns);
    if (timed->kind != WORKLOAD_RECORDED)
        return;
    const struct worker_counts *whole = &simulator->whole_traces[simulator->workload][arm];
    count_table(counters, whole);
    counters->misses_per_op = (double)whole->all_misses / timed->recording.events;
    if (job->workload->backend == NULL)
        return;
    const bool is_padded = config_has_part(job->config, "padded");
    const struct footprint footprint = footprint_at(
        job->workload->backend, is_padded ? job->config->namedatalen : VARIABLE_LENGTH);
    counters->other_cache_bytes = (double)(footprint.backend_bytes - footprint.entry_bytes);
}

static void finish_workload(void *state, struct sample *samples, struct counters *counters)
{
    struct simulator *simulator = state;
    const size_t arm_count = simulator->results->arm_count;
    unpin_from_timing_cpu(0);
    for (size_t arm = 0; arm < arm_count; arm++)
        worker_dismiss(&simulator->workers[arm]);
    for (size_t arm = 0; arm < arm_count; arm++) {
        struct worker_report report;
        if (!worker_finish(&simulator->workers[arm], &report))
            continue;
        samples[arm] = sample_from(&report);
        counters[arm] = counters_from(&report);
        if (simulator->round.number == 0)
            complete_counters(simulator, arm, &counters[arm]);
        simulator->results->arms[arm].flags = report.flags;
        simulator->results->compiler = report.compiler;
        simulator->results->path = report.path;
    }
}

static void stop(void *state)
{
    const struct simulator *simulator = state;
    const struct results *results = simulator->results;
    if (!simulator->simulation->count_instructions)
        return;
    for (size_t workload = 0; workload < results->workload_count; workload++) {
        for (size_t arm = 0; arm < results->arm_count && !interrupted(); arm++) {
            progress_show(text_of("counting instructions: %s on %s", arm_label(results, arm),
                                  results->workloads[workload].name));
            const struct job job = job_for(simulator, workload, arm);
            counters_at(results, workload, arm)->instructions_per_op =
                is_control(results, arm)
                    ? counters_at(results, workload, 0)->instructions_per_op
                    : count_instructions(&job, simulator->plans[workload].period);
        }
    }
}

struct sampler simulator_sampler(const struct simulation *simulation)
{
    struct simulator *simulator = allocate_for_good(1, sizeof *simulator);
    simulator->simulation = simulation;
    return (struct sampler){simulator, prepare,         start_round, start_workload,
                            take_turn, finish_workload, stop};
}
