#include "experiment/command/plan.h"

#include "experiment/report/report.h"
#include "support/random.h"
#include "support/system/home.h"
#include "support/system/process.h"

#include <pgname/unsized.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    MOST_USUAL_ROUNDS = 150,
    QUICK_SPARE_ROUNDS = 1,
    MAX_SCALE = 1000,
    USUAL_TIMEOUT_SECONDS = 60,
    MAX_TIMEOUT_SECONDS = 86400
};

uint32_t chosen_scale(const struct arguments *arguments)
{
    return option_whole(arguments, OPTION_SCALE, 1, MAX_SCALE, 1);
}

double chosen_timeout(const struct arguments *arguments)
{
    return option_whole(arguments, OPTION_TIMEOUT, 1, MAX_TIMEOUT_SECONDS, USUAL_TIMEOUT_SECONDS);
}

static const char *formatted_time(const char *format)
{
    char formatted[32];
    const time_t now = time(NULL);
    strftime(formatted, sizeof formatted, format, gmtime(&now));
    return text_of("%s", formatted);
}

struct results plan_results(const struct arguments *arguments, size_t arm_count,
                            size_t workload_count)
{
    const bool quick = has_option(arguments, OPTION_QUICK);
    const uint32_t any_seed = (uint32_t)scramble((uint64_t)time(NULL) << 24 ^ (uint64_t)getpid());
    struct results results = {.study = "",
                              .question = "",
                              .date = formatted_time("%Y-%m-%dT%H:%M:%SZ"),
                              .version = PGNAME_VERSION,
                              .cpu = cpu_name(),
                              .compiler = "",
                              .path = "",
                              .catalog = "",
                              .fixed_layout_reason = has_option(arguments, OPTION_ONE_LAYOUT)
                                                         ? "--one-layout was given"
                                                         : "",
                              .seed = option_whole(arguments, OPTION_SEED, 0, UINT32_MAX, any_seed),
                              .margin = option_share(arguments, OPTION_MARGIN, 0.01, 100, 2),
                              .injected = option_share(arguments, OPTION_INJECT, 0, 1000, 0),
                              .arm_count = arm_count,
                              .workload_count = workload_count};

    const size_t fewest = fewest_rounds(comparison_count(&results));
    results.planned_rounds =
        option_whole(arguments, OPTION_ROUNDS, 1, MAX_ROUNDS,
                     quick ? (uint32_t)fewest + QUICK_SPARE_ROUNDS : MOST_USUAL_ROUNDS);
    if (results.planned_rounds < fewest && has_option(arguments, OPTION_GATE))
        fail("with fewer than %zu rounds there are no intervals, and --fail-if-slower could never "
             "fail",
             fewest);
    results_allocate(&results, results.planned_rounds);
    return results;
}

static const char *new_path_for_results(const char *title)
{
    return text_of("%s/%s-%s-%d.json", results_folder(), formatted_time("%Y%m%d-%H%M%S"), title,
                   (int)getpid());
}

const char *path_for_results(const struct arguments *arguments, const char *title)
{
    return has_option(arguments, OPTION_SAVE) ? option_text(arguments, OPTION_SAVE, NULL)
                                              : new_path_for_results(title);
}

const char *folder_beside_results(const char *path, const char *title, const char *contents)
{
    struct stat status;
    if (strcmp(path, "-") == 0 || lstat(path, &status) != 0 || !S_ISREG(status.st_mode))
        path = new_path_for_results(title);
    const char *dot = strrchr(path, '.');
    const size_t stem =
        dot != NULL && strcmp(dot, ".json") == 0 ? (size_t)(dot - path) : strlen(path);
    return text_of("%.*s-%s", (int)stem, path, contents);
}

static bool save(const struct results *results, const char *path)
{
    struct output output;
    if (!output_try_open(&output, path))
        return false;
    write_comparison(output.file, FORMAT_JSON, results, false);
    return output_try_close(&output);
}

enum exit_status carry_out_experiment(const struct arguments *arguments, struct results *results,
                                      const struct sampler *sampler, struct time_limit limit,
                                      const char *path)
{
    const bool has_fixed_rounds =
        has_option(arguments, OPTION_ROUNDS) || has_option(arguments, OPTION_QUICK);
    run_experiment(results, sampler, has_fixed_rounds ? NO_TIME_LIMIT : limit);
    if (results->rounds == 0) {
        tell_user("interrupted before any round had finished");
        return EXIT_TROUBLE;
    }
    const bool saved = save(results, path);
    const enum exit_status status = report_results(arguments, results);
    if (saved)
        tell_user("raw samples%s saved in %s",
                  results->rounds < results->planned_rounds ? " of the finished rounds" : "", path);
    else
        tell_user("the raw samples were not saved; --save FILE chooses another place");
    return saved ? status : EXIT_TROUBLE;
}

enum exit_status save_and_report_regressions(const struct arguments *arguments,
                                             const struct regression_run *run, const char *path)
{
    struct output output;
    bool saved = output_try_open(&output, path);
    if (saved) {
        write_regressions(output.file, FORMAT_JSON, run);
        saved = output_try_close(&output);
    }
    const enum exit_status status = report_regressions(arguments, run);
    if (saved)
        tell_user("results saved in %s", path);
    return saved ? status : EXIT_TROUBLE;
}
