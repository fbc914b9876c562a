/* The experiment, on a sampler that is no simulator and measures nothing but time. */
#include "../unit.h"
#include "experiment/report/report.h"
#include "experiment/sampler.h"

/* A machine whose speed changes with every turn. The second arm takes a quarter longer. */
struct machine {
    uint64_t random;
    double speed;
    size_t turns, calls;
    bool stopped;
};

enum {
    ARMS = 3,
    TURNS = 5
};

static void prepare(void *state, struct results *results)
{
    const struct machine *machine = state;
    results->workloads[0] = (struct timed_workload){.name = "select",
                                                    .operation = "a query",
                                                    .operations = 1,
                                                    .turns = machine->turns,
                                                    .repeats = machine->turns};
}

static const char *start_round(void *state, const struct round *round)
{
    struct machine *machine = state;
    machine->random = round->data_seed;
    return NULL;
}

static void start_workload(void *state, size_t workload)
{
    struct machine *machine = state;
    machine->calls = workload;
}

/* Once in each round, whoever's turn it is gets interrupted. */
static double take_turn(void *state, size_t arm, size_t turn)
{
    struct machine *machine = state;
    ck_assert_uint_eq(turn, machine->calls / ARMS);
    if (machine->calls++ % ARMS == 0)
        machine->speed = 1000 + random_below(&machine->random, 600);
    const double interruption = machine->calls == 8 ? 30 : 1;
    return machine->speed * interruption * (arm == 1 ? 1.25 : 1);
}

static void finish_workload(void *state, struct sample *samples, struct counters *counters)
{
    (void)samples;
    (void)counters;
    const struct machine *machine = state;
    ck_assert_uint_eq(machine->calls, ARMS * machine->turns);
}

static void stop(void *state)
{
    struct machine *machine = state;
    machine->stopped = true;
}

static char *report_of(const struct results *results, enum format format)
{
    char *report;
    size_t length;
    FILE *file = open_memstream(&report, &length);
    write_comparison(file, format, results, true);
    fclose(file);
    return report;
}

static struct results run_within(struct time_limit limit, size_t turns)
{
    struct results results = {.study = "",
                              .question = "",
                              .date = "",
                              .version = "",
                              .cpu = "",
                              .compiler = "",
                              .path = "",
                              .catalog = "",
                              .fixed_layout_reason = "",
                              .margin = 0.02,
                              .arm_count = 3,
                              .workload_count = 1,
                              .planned_rounds = 12};
    results_allocate(&results, results.planned_rounds);
    results.arms[0].label = "packaged";
    results.arms[1].label = "patched";
    results.arms[2].label = "packaged";
    struct machine machine = {.turns = turns};
    run_experiment(&results,
                   &(struct sampler){&machine, prepare, start_round, start_workload, take_turn,
                                     finish_workload, stop},
                   limit);
    ck_assert(machine.stopped);
    return results;
}

TEST(a_time_limit_leaves_the_fewest_rounds_and_a_whole_result)
{
    struct results results =
        run_within((struct time_limit){.seconds = 0, .fewest_rounds = 7}, TURNS);
    ck_assert(results.rounds == 7 && results.planned_rounds == 7);
}

TEST(a_seed_plans_the_same_rounds_however_many_turns_the_machine_has_time_for)
{
    const struct results few = run_within(NO_TIME_LIMIT, TURNS);
    const struct results more = run_within(NO_TIME_LIMIT, TURNS + 1);
    for (size_t i = 0; i < few.rounds * ARMS; i++) {
        ck_assert_uint_eq(few.data_seeds[i / ARMS], more.data_seeds[i / ARMS]);
        ck_assert_uint_eq(few.layout_seeds[i], more.layout_seeds[i]);
        ck_assert_uint_eq(few.samples[i].position, more.samples[i].position);
    }
}

TEST(arms_with_only_a_label_and_a_time_are_compared_saved_and_reopened)
{
    struct results results = run_within(NO_TIME_LIMIT, TURNS);
    ck_assert_uint_eq(results.rounds, 12);

    for (size_t i = 0; i < results.rounds * ARMS; i++) /* a file keeps 15 digits */
        results.samples[i].ns_per_op = strtod(text_of("%.15g", results.samples[i].ns_per_op), NULL);

    char *saved = report_of(&results, FORMAT_JSON);
    json_t *json = json_loads(saved, 0, NULL);
    struct results reopened = results_from_json(json, "f");
    json_decref(json);
    free(saved);
    ck_assert_double_eq_tol(estimate_arm(&reopened, 0, 1).low, 1.25, 1e-9);
    ck_assert_double_eq_tol(estimate_arm(&reopened, 0, 1).high, 1.25, 1e-9);
    ck_assert(!is_measured(counters_at(&reopened, 0, 1)->cache_bytes));
    for (enum format format = 0; format <= FORMAT_SVG; format++) {
        char *before = report_of(&results, format);
        char *after = report_of(&reopened, format);
        require(strcmp(before, after) == 0 && strstr(after, "patched") != NULL);
        require(strstr(after, "nan") == NULL);
        free(before);
        free(after);
    }
}
