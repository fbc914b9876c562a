#include "compare/report/run.h"
#include "compare/choices.h"
#include "compare/workers/job.h"
#include "support/median.h"
#include "support/options/command.h"
#include "support/progress.h"
#include "support/system/home.h"
#include "support/system/interrupt.h"

enum {
    TURNS = 15
};
#define TURN_SECONDS 0.004

static struct measurement measure(struct job job, bool with_instructions)
{
    progress_show(text("timing %s", job.workload->label));
    const struct turn_request turn = plan_solo_turn(&job, 1, TURN_SECONDS).request;
    struct worker worker;
    worker_start(&worker, &job);
    double ns[TURNS] = {0};
    bool is_alive = worker_await(&worker);
    for (size_t i = 0; i < TURNS && is_alive; i++)
        is_alive = worker_take_turn(&worker, turn, &ns[i]);
    struct worker_report report;
    worker_finish(&worker, &report);
    exit_if_interrupted();

    struct measurement measurement = {job.workload->label, sample_from(&report),
                                      counters_from(&report)};
    measurement.sample.ns_per_op = sort_for_median(ns, TURNS) / (double)turn.timed_operations;
    if (with_instructions)
        measurement.counters.instructions_per_op = count_instructions(&job);
    progress_clear();
    exit_if_interrupted();
    return measurement;
}

static enum exit_status run(const struct arguments *arguments)
{
    const struct config config =
        parse_config(arguments->operands.count > 0 ? arguments->operands.items[0]
                                                   : text("%d", DEFAULT_NAMEDATALEN));
    const struct words names = chosen_workloads(arguments, workload_names());
    struct job job = job_settings(arguments);
    job.config = &config;
    job.settings.seed = option_whole(arguments, OPTION_SEED, 0, UINT32_MAX, 1);
    const struct workload *workloads = load_workloads(&names, optional_catalog(arguments));
    if (has_option(arguments, OPTION_INSTRUCTIONS))
        require_valgrind();
    provide_workers(WORDS(config.canonical));

    struct measurement *measurements = allocate_for_good(names.count, sizeof *measurements);
    for (size_t i = 0; i < names.count; i++) {
        job.workload = &workloads[i];
        measurements[i] = measure(job, has_option(arguments, OPTION_INSTRUCTIONS));
    }
    const struct run_report report = {&config, measurements, names.count,
                                      has_option(arguments, OPTION_STATS)};
    struct output output = open_output(arguments);
    write_run(output.file, arguments->format, &report);
    output_close(&output);
    return EXIT_CLEAN;
}

const struct command run_command = {
    .name = "run",
    .operands = "[CONFIG] ",
    .summary = "Time one configuration, once",
    .most_operands = 1,
    .options = TAKES(WORKLOAD) | TAKES(STATS) | TAKES(INSTRUCTIONS) | TAKES(SEED) | TAKES(SCALE) |
               TAKES(PARTITIONS) | TAKES(TIMEOUT) | TAKES_A_CATALOG,
    .formats = WRITES_DOCUMENTS,
    .examples = "run 128\n"
                "run 64+simplehash --workload recovery --stats",
    .run = run,
};
