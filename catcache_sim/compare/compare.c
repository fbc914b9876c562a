/* The compare command: chooses the arms and the workloads, and has an experiment run. */
#include "compare/choices.h"
#include "compare/workers/recording.h"
#include "compare/workers/sampler.h"
#include "experiment/command/plan.h"
#include "input/source.h"
#include "recorder/trace/reader.h"
#include "support/options/command.h"
#include "support/timing.h"

#include <string.h>

enum {
    FEWEST_USUAL_ROUNDS = 20,
    USUAL_LIMIT_SECONDS = 54
};

static const struct effort usual_effort = {.seconds = 0.045, .layouts = 12};
static const struct effort quick_effort = {.seconds = 0.004, .layouts = 2};

static struct study choose_study(const struct arguments *arguments)
{
    struct study study = read_study(option_text(arguments, OPTION_STUDY, "namedatalen"));
    if (arguments->operands.count > 0) {
        study.name = "";
        study.question = "";
        study.configs = arguments->operands;
    }
    /* Someone who brings a catalog is asking about it, and no other workload uses it. */
    if (!has_option(arguments, OPTION_STUDY) && catalog_is_named(arguments)) {
        study.workloads = (struct words){0};
        words_add(&study.workloads, "lookup");
    }
    if (has_option(arguments, OPTION_TRACE) && !has_option(arguments, OPTION_STUDY) &&
        !catalog_is_named(arguments))
        study.workloads = (struct words){0};
    study.workloads = chosen_workloads(arguments, study.workloads);
    return study;
}

/* A file or a folder. */
static struct workload load_recording(const struct arguments *arguments, const char *path,
                                      const struct words *labels_taken)
{
    char *trimmed = text_of("%s", path);
    for (size_t end = strlen(trimmed); end > 1 && trimmed[end - 1] == '/'; end--)
        trimmed[end - 1] = '\0';
    const char *name = basename(trimmed);
    if (words_have(labels_taken, name))
        name = strchr(path, '/') != NULL ? path : text_of("./%s", path);
    struct recording_builder builder = {.label = as_utf8(name)};
    const struct words traces = traces_at(trimmed);
    for (size_t i = 0; i < traces.count; i++) {
        progress_show(text_of("reading trace %zu of %zu", i + 1, traces.count));
        struct trace trace = load_trace(arguments, traces.items[i]);
        recording_add(&builder, &trace);
    }
    return recording_finish(&builder);
}

/* The user's recordings come after those that we ship. Adds their labels to the study's workloads.
 */
static const struct workload *load_all_workloads(const struct arguments *arguments,
                                                 struct study *study,
                                                 const struct catalog_input *input)
{
    const struct words traces = arguments->values[OPTION_TRACE];
    const size_t shipped = study->workloads.count;
    if (shipped + traces.count > MAX_WORKLOADS)
        fail("a comparison can have at most %d workloads", MAX_WORKLOADS);
    struct workload *workloads = allocate_for_good(shipped + traces.count, sizeof *workloads);
    memcpy(workloads, load_workloads(&study->workloads, input), shipped * sizeof *workloads);
    for (size_t i = 0; i < traces.count; i++) {
        workloads[shipped + i] = load_recording(arguments, traces.items[i], &study->workloads);
        words_add(&study->workloads, workloads[shipped + i].label);
    }
    return workloads;
}

/* The baseline, the candidates, and the baseline again. Returns how many that makes. */
static size_t choose_arms(const struct arguments *arguments, const struct words *names,
                          struct config *arms)
{
    if (names->count + 2 > MAX_ARMS)
        fail("a study can compare at most %d configurations", MAX_ARMS - 2);
    const char *first = names->count > 1 ? names->items[0] : text_of("%d", DEFAULT_NAMEDATALEN);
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

static struct results plan_comparison(const struct arguments *arguments, const struct study *study,
                                      struct config *arms)
{
    const struct worker_settings settings = job_settings(arguments).settings;
    struct results results = plan_results(arguments, choose_arms(arguments, &study->configs, arms),
                                          study->workloads.count);
    results.study = study->name;
    results.question = study->question;
    results.yardstick_ns = yardstick_ns();
    results.catalog = BUNDLED_CATALOG_NAME;
    results.scale = (uint32_t)settings.scale;
    results.partitions = (uint32_t)settings.partitions;
    results.cache_limit = chosen_cache_limit(arguments, arms, results.arm_count);
    for (size_t arm = 0; arm < results.arm_count; arm++)
        results.arms[arm].label = arms[arm].typed;
    return results;
}

static enum exit_status compare(const struct arguments *arguments)
{
    struct study study = choose_study(arguments);
    gate_share(arguments); /* a mistake should show now, not in a minute */
    check_save_option(arguments);
    const struct catalog_input *input = catalog_load_if_chosen(arguments);
    struct config arms[MAX_ARMS];
    const struct simulation simulation = {
        .configs = arms,
        .workloads = load_all_workloads(arguments, &study, input),
        .effort = has_option(arguments, OPTION_QUICK) ? quick_effort : usual_effort,
        .is_solo = has_option(arguments, OPTION_SOLO),
        .timeout = job_settings(arguments).timeout,
        .count_instructions = has_option(arguments, OPTION_INSTRUCTIONS)};
    struct results results = plan_comparison(arguments, &study, arms);
    for (size_t i = 0; i < results.workload_count; i++) {
        results.workloads[i].name = simulation.workloads[i].label;
        results.workloads[i].operation = simulation.workloads[i].operation;
        results.workloads[i].recording = simulation.workloads[i].recording;
        results.workloads[i].kind = simulation.workloads[i].kind;
    }
    if (input != NULL)
        results.catalog = input->name;

    const struct sampler sampler = simulator_sampler(&simulation);
    const struct time_limit limit = {USUAL_LIMIT_SECONDS, FEWEST_USUAL_ROUNDS};
    const char *path = path_for_results(arguments, *study.name != '\0' ? study.name : "compare");
    return carry_out_experiment(arguments, &results, &sampler, limit, path);
}

const struct command compare_command = {
    .name = "compare",
    .operands = "[CONFIG]... ",
    .summary = "Time configurations against a baseline, and say how sure that is",
    .most_operands = MAX_ARMS - 2,
    .options = TAKES(STUDY) | TAKES(TRACE) | TAKES(WORKLOAD) | TAKES(BASELINE) | TAKES(ROUNDS) |
               TAKES(QUICK) | TAKES(MARGIN) | TAKES(GATE) | TAKES(SEED) | TAKES(SCALE) |
               TAKES(PARTITIONS) | TAKES(CACHE_LIMIT) | TAKES(STATS) | TAKES(INSTRUCTIONS) |
               TAKES(SAVE) | TAKES(TIMEOUT) | TAKES(ONE_LAYOUT) | TAKES(SOLO) | TAKES(INJECT) |
               TAKES_A_CATALOG,
    .own_help = {[OPTION_STATS] = "also show every estimate, the parts, and table statistics"},
    .formats = WRITES_DOCUMENTS | WRITES(CSV) | WRITES(SVG),
    .examples = "compare --quick\n"
                "compare 64 128 --trace traces\n"
                "compare 64 64+lru --cache-limit 256K\n"
                "compare --study smgr -o smgr.html\n"
                "compare 64 128 --workload lookup --dbname shop\n"
                "compare 64 256 --workload pgbench --fail-if-slower 10",
    .run = compare,
};
