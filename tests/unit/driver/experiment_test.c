/* The experiment, on a sampler that is no simulator and measures nothing but time. */
#include "../unit.h"
#include "experiment/rounds.h"
#include "report/comparison.h"

static void prepare(void *state, struct results *results)
{
    (void)state;
    results->workloads[0] =
        (struct timed_workload){.name = "select", .operation = "a query", .operations = 1};
}

static const char *start_round(void *state, const struct round *round)
{
    *(double *)state = 1000 + round->data_seed % 500; /* the machine's speed in this round */
    return NULL;
}

static bool take_turn(void *state, size_t workload, size_t arm, struct sample *sample,
                      struct counters *counters)
{
    (void)workload;
    (void)counters;
    sample->ns_per_op = *(double *)state * (arm == 1 ? 1.25 : 1);
    return true;
}

static void stop(void *state)
{
    *(double *)state = 0;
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

TEST(arms_with_only_a_label_and_a_time_are_compared_saved_and_reopened)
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
    double speed;
    run_experiment(&results, &(struct sampler){&speed, prepare, start_round, take_turn, stop});
    ck_assert(results.rounds == 12 && speed == 0);

    struct results reopened;
    struct problem problem;
    ck_assert_msg(results_from_json(&reopened, results_to_json(&results), &problem), "%s",
                  problem.text);
    ck_assert_double_eq_tol(estimate_arm(&reopened, 0, 1).low, 1.25, 1e-9);
    ck_assert(!is_measured(counters_at(&reopened, 0, 1)->cache_bytes));
    for (enum format format = 0; format < FORMAT_COUNT; format++) {
        char *before = report_of(&results, format);
        char *after = report_of(&reopened, format);
        require(strcmp(before, after) == 0 && strstr(after, "patched") != NULL);
        require(strstr(after, "nan") == NULL && strstr(after, "Cache memory") == NULL);
        free(before);
        free(after);
    }
    results_free(&results);
    results_free(&reopened);
}
