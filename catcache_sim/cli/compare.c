#include "cli/command.h"
#include "cli/inputs.h"
#include "cli/outcome.h"
#include "cli/traces.h"
#include "experiment/rounds.h"
#include "input/bundled.h"
#include "report/comparison.h"
#include "simulator/home.h"
#include "simulator/sampler.h"
#include "support/random.h"
#include "support/system/cpu.h"

#include <pgname/unsized.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    FEWEST_USUAL_ROUNDS = 40,
    MOST_USUAL_ROUNDS = 150,
    USUAL_LIMIT_SECONDS = 60,
    MOST_TRACES_OF_FOLDER = 8,
    QUICK_SPARE_ROUNDS = 1
};

/* Of an arm's turns at a workload in a round. */
#define USUAL_SECONDS 0.018
#define QUICK_SECONDS 0.003

static struct study choose_study(const struct arguments *arguments)
{
    struct study study = read_study(option_text(arguments, OPTION_STUDY, "namedatalen"));
    if (arguments->operands.count > 0) {
        study.name = "";
        study.question = "";
        study.configs = arguments->operands;
    }
    /* Someone who brings a catalog is asking about it, and no other workload uses it. */
    if (!has_option(arguments, OPTION_STUDY) && names_catalog(arguments)) {
        study.workloads = (struct words){0};
        words_add(&study.workloads, "lookup");
    }
    if (has_option(arguments, OPTION_TRACE) && !has_option(arguments, OPTION_STUDY) &&
        !names_catalog(arguments))
        study.workloads = (struct words){0};
    study.workloads = chosen_workloads(arguments, study.workloads);
    return study;
}

/* The user's traces come after those that we ship. Adds their labels to the study's workloads. */
static const struct workload *load_all_workloads(const struct arguments *arguments,
                                                 struct study *study,
                                                 const struct catalog_input *input)
{
    const struct words traces = trace_paths(arguments, MOST_TRACES_OF_FOLDER);
    const size_t shipped = study->workloads.count;
    if (shipped + traces.count > MAX_WORKLOADS)
        fail("a comparison can have at most %d workloads", MAX_WORKLOADS);
    struct workload *workloads = allocate_for_good(shipped + traces.count, sizeof *workloads);
    memcpy(workloads, load_workloads(&study->workloads, input), shipped * sizeof *workloads);
    for (size_t i = 0; i < traces.count; i++) {
        const char *name = basename(traces.items[i]);
        const char *label = as_utf8(words_have(&study->workloads, name) ? traces.items[i] : name);
        struct trace trace = load_trace(arguments, traces.items[i]);
        workloads[shipped + i] = recorded_workload(label, &trace);
        words_add(&study->workloads, label);
    }
    return workloads;
}

/* The baseline, the candidates, and the baseline again. Returns how many that makes. */
static size_t choose_arms(const struct arguments *arguments, const struct words *names,
                          struct config *arms)
{
    if (names->count + 2 > MAX_ARMS)
        fail("a study can compare at most %d configurations", MAX_ARMS - 2);
    const char *first = names->count > 1 ? names->items[0] : text("%d", DEFAULT_NAMEDATALEN);
    arms[0] = parse_config(option_text(arguments, OPTION_BASELINE, first));
    size_t count = 1;
    bool baseline_seen = names->count == 1;
    for (size_t i = 0; i < names->count; i++) {
        arms[count] = parse_config(names->items[i]);
        if (!baseline_seen && strcmp(arms[count].canonical, arms[0].canonical) == 0)
            baseline_seen = true;
        else
            count++;
    }
    arms[count] = arms[0];
    return count + 1;
}

static const char *formatted_time(const char *format)
{
    char formatted[32];
    const time_t now = time(NULL);
    strftime(formatted, sizeof formatted, format, gmtime(&now));
    return text("%s", formatted);
}

static struct results plan_results(const struct arguments *arguments, const struct study *study,
                                   struct config *arms)
{
    const bool quick = has_option(arguments, OPTION_QUICK);
    const struct worker_settings settings = job_settings(arguments).settings;
    const uint32_t any_seed = (uint32_t)scramble((uint64_t)time(NULL) << 24 ^ (uint64_t)getpid());
    struct results results = {.study = study->name,
                              .question = study->question,
                              .date = formatted_time("%Y-%m-%dT%H:%M:%SZ"),
                              .version = PGNAME_VERSION,
                              .cpu = cpu_name(),
                              .catalog = bundled_source(BUNDLED_CATALOG).name,
                              .fixed_layout_reason = has_option(arguments, OPTION_ONE_LAYOUT)
                                                         ? "--one-layout was given"
                                                         : "",
                              .seed = option_whole(arguments, OPTION_SEED, 0, UINT32_MAX, any_seed),
                              .scale = (uint32_t)settings.scale,
                              .partitions = (uint32_t)settings.partitions,

                              .margin = option_share(arguments, OPTION_MARGIN, 0.01, 100, 2),
                              .method = SIGNED_RANK_TEST,
                              .injected = option_share(arguments, OPTION_INJECT, 0, 1000, 0),
                              .arm_count = choose_arms(arguments, &study->configs, arms),
                              .workload_count = study->workloads.count};

    const size_t fewest = fewest_rounds(comparison_count(&results));
    results.planned_rounds =
        option_whole(arguments, OPTION_ROUNDS, 1, MAX_ROUNDS,
                     quick ? (uint32_t)fewest + QUICK_SPARE_ROUNDS : MOST_USUAL_ROUNDS);
    if (results.planned_rounds < fewest && has_option(arguments, OPTION_GATE))
        fail("with fewer than %zu rounds there are no intervals, and --fail-if-slower could never "
             "fail",
             fewest);
    results_allocate(&results, results.planned_rounds);
    for (size_t arm = 0; arm < results.arm_count; arm++)
        results.arms[arm].label = arms[arm].typed;
    return results;
}

static bool save(const struct results *results, const char *path)
{
    struct output output;
    if (!output_try_open(&output, path))
        return false;
    write_comparison(output.file, FORMAT_JSON, results, false);
    return output_try_close(&output);
}

static enum exit_status compare(const struct arguments *arguments)
{
    struct study study = choose_study(arguments);
    gate_share(arguments); /* a mistake should show now, not in a minute */
    check_save(arguments);
    const struct catalog_input *input = optional_catalog(arguments);
    struct config arms[MAX_ARMS];
    const struct simulation simulation = {
        .configs = arms,
        .workloads = load_all_workloads(arguments, &study, input),
        .seconds = has_option(arguments, OPTION_QUICK) ? QUICK_SECONDS : USUAL_SECONDS,
        .is_solo = has_option(arguments, OPTION_SOLO),
        .timeout = job_settings(arguments).timeout,
        .count_instructions = has_option(arguments, OPTION_INSTRUCTIONS)};
    static struct results results; /* static, so that it is no leak if a worker fails */
    results = plan_results(arguments, &study, arms);
    for (size_t i = 0; i < results.workload_count; i++) {
        results.workloads[i].name = simulation.workloads[i].label;
        results.workloads[i].operation = simulation.workloads[i].operation;
        results.workloads[i].backend_ns_per_op = simulation.workloads[i].backend_ns_per_op;
        results.workloads[i].kind = simulation.workloads[i].kind;
    }
    if (input != NULL)
        results.catalog = input->name;

    const struct sampler sampler = simulator_sampler(&simulation);
    const bool has_fixed_rounds =
        has_option(arguments, OPTION_ROUNDS) || has_option(arguments, OPTION_QUICK);
    const struct time_limit usual_limit = {USUAL_LIMIT_SECONDS, FEWEST_USUAL_ROUNDS};
    run_experiment(&results, &sampler, has_fixed_rounds ? NO_TIME_LIMIT : usual_limit);
    if (results.rounds == 0) {
        warn("interrupted before any round had finished");
        return EXIT_TROUBLE;
    }
    const char *path = option_text(arguments, OPTION_SAVE, NULL);
    if (path == NULL)
        path = text("%s/%s-%s-%d.json", results_folder(), formatted_time("%Y%m%d-%H%M%S"),
                    *study.name != '\0' ? study.name : "compare", (int)getpid());
    const bool saved = save(&results, path);
    const enum exit_status status = report_results(arguments, &results);
    if (saved)
        warn("raw samples%s saved in %s",
             results.rounds < results.planned_rounds ? " of the finished rounds" : "", path);
    else
        warn("the raw samples were not saved; --save FILE chooses another place");
    return saved ? status : EXIT_TROUBLE;
}

const struct command compare_command = {
    .name = "compare",
    .operands = "[CONFIG]... ",
    .summary = "Time configurations against a baseline, and say how sure that is",
    .most_operands = MAX_ARMS - 2,
    .options = TAKES(STUDY) | TAKES(TRACE) | TAKES(WORKLOAD) | TAKES(BASELINE) | TAKES(ROUNDS) |
               TAKES(QUICK) | TAKES(MARGIN) | TAKES(GATE) | TAKES(SEED) | TAKES(SCALE) |
               TAKES(PARTITIONS) | TAKES(STATS) | TAKES(INSTRUCTIONS) | TAKES(SAVE) |
               TAKES(TIMEOUT) | TAKES(ONE_LAYOUT) | TAKES(SOLO) | TAKES(INJECT) | TAKES_A_CATALOG,
    .formats = WRITES_DOCUMENTS | WRITES(CSV) | WRITES(SVG),
    .examples = "compare --quick\n"
                "compare 64 128 --trace traces\n"
                "compare --study smgr -o smgr.html\n"
                "compare 64 128 --workload lookup --dbname shop\n"
                "compare 64 256 --workload pgbench --fail-if-slower 10",
    .run = compare,
};
