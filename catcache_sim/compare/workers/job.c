#include "compare/workers/job.h"

#include "compare/workers/build_check.h"
#include "support/system/home.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

_Static_assert((int)WORKER_CHANNEL == (int)CHILD_CHANNEL, "both sides use one descriptor");

static _Noreturn void fail_job(const struct job *job, const char *what, const char *output)
{
    fail("%s on %s: the worker %s%s%s", job->config->typed, job->workload->label, what,
         *output != '\0' ? "\n" : "", output);
}

static struct words lines_named(const char *output, const char *name)
{
    struct words values = {0};
    const size_t name_length = strlen(name);
    while (*output != '\0') {
        const char *end = strchrnul(output, '\n');
        if (strncmp(output, name, name_length) == 0 && output[name_length] == ' ') {
            const char *value = output + name_length + 1;
            words_add(&values, text_of("%.*s", (int)(end - value), value));
        }
        output = *end != '\0' ? end + 1 : end;
    }
    return values;
}

static const char *required_line(const struct job *job, const char *output, const char *name)
{
    const struct words values = lines_named(output, name);
    if (values.count == 0)
        fail_job(job, text_of("did not report its %s", name), output);
    return values.items[0];
}

static void read_report(const struct job *job, const char *output, struct worker_report *report)
{
#define READ_COUNT(name)                                                                           \
    report->counts.name = strtoull(required_line(job, output, #name), NULL, 10);
    WORKER_COUNTS(READ_COUNT)
#undef READ_COUNT
    report->compiler = required_line(job, output, LINE_COMPILER);
    report->path = required_line(job, output, LINE_PATH);
    report->mismatches = lines_named(output, LINE_MISMATCH);

    const struct worker_build build = {.config = required_line(job, output, LINE_CONFIG),
                                       .namedatalen = report->counts.namedatalen,
                                       .sources = lines_named(output, LINE_SOURCE),
                                       .model_flags = lines_named(output, LINE_MODEL_FLAGS),
                                       .library_flags = lines_named(output, LINE_LIBRARY_FLAGS)};
    const char *difference = build_difference(&build, job->config);
    if (difference != NULL)
        fail_job(job,
                 text_of("was not built as %s: %s; rebuild it", job->config->canonical, difference),
                 "");
    report->flags = build_flags(&build);
}

static struct words command_for(const struct job *job)
{
    struct words command = {0};
    words_add_all(&command, &job->wrapper);
    if (job->executable != NULL)
        words_add(&command, job->executable);
    else
        words_add(&command, text_of("%s/worker", worker_folder(job->config->canonical)));
    words_add(&command, job->workload->engine);
#define ADD_SETTING(name) words_add(&command, text_of(#name "=%" PRIu64, job->settings.name));
    WORKER_SETTINGS(ADD_SETTING)
#undef ADD_SETTING
    return command;
}

static bool unless_failed(const struct worker *worker, bool succeeded)
{
    if (!succeeded && !interrupted())
        fail_job(&worker->job, worker->process.failure, worker->process.output);
    return succeeded;
}

void worker_start(struct worker *worker, const struct job *job)
{
    const struct words command = command_for(job);
    worker->job = *job;
    process_start_with_channel(&worker->process, &command, job->workload->input);
}

bool worker_await(struct worker *worker)
{
    if (!process_receive(&worker->process, &worker->ready, sizeof worker->ready,
                         worker->job.timeout))
        return unless_failed(worker, false);
    pin_to_timing_cpu(worker->process.pid);
    return true;
}

bool worker_take_turn(struct worker *worker, struct turn_request request, double *ns)
{
    uint64_t answer = 0;
    const bool answered =
        process_send(&worker->process, &request, sizeof request) &&
        process_receive(&worker->process, &answer, sizeof answer, worker->job.timeout);
    *ns = (double)answer;
    return unless_failed(worker, answered);
}

void worker_dismiss(struct worker *worker)
{
    if (worker->process.pid != 0)
        unpin_from_timing_cpu(worker->process.pid);
    process_close_channel(&worker->process);
}

bool worker_finish(struct worker *worker, struct worker_report *report)
{
    *report = (struct worker_report){0};
    if (!process_finish(&worker->process, worker->job.timeout))
        return unless_failed(worker, false);
    read_report(&worker->job, worker->process.output, report);
    return true;
}

bool run_worker(const struct job *job, struct worker_report *report)
{
    struct worker worker;
    worker_start(&worker, job);
    return worker_finish(&worker, report);
}

struct worker_counts play_whole_trace(const struct job *job)
{
    const struct workload whole = {
        .label = job->workload->label, .engine = COUNT_TRACE, .input = job->workload->input};
    struct job playing = *job;
    playing.workload = &whole;
    struct worker_report report;
    run_worker(&playing, &report);
    exit_if_interrupted();
    return report.counts;
}

struct sample sample_from(const struct worker_report *report)
{
    const struct worker_counts *counts = &report->counts;
    struct sample sample = empty_sample();
    sample.user_seconds = (double)counts->user_us / 1e6;
    sample.system_seconds = (double)counts->system_us / 1e6;
    sample.peak_bytes = (double)counts->peak_bytes;
    sample.wall_ns_per_op = 0;
    sample.checksum = counts->checksum;
    if (counts->operator_ps > 0)
        sample.operator_ns = (double)counts->operator_ps / 1e3;
    return sample;
}

void count_table(struct counters *counters, const struct worker_counts *counts)
{
    counters->merged_names = (double)counts->merged_names;
    if (counts->cache_bytes == 0) /* its engine does not describe it */
        return;
    counters->cache_bytes = (double)counts->cache_bytes;
    counters->table.size = (double)counts->size;
    counters->table.members = (double)counts->members;
    counters->table.total_chain = (double)counts->total_chain;
    counters->table.max_chain = (double)counts->max_chain;
    counters->table.total_collisions = (double)counts->total_collisions;
    counters->table.max_collisions = (double)counts->max_collisions;
}

struct counters counters_from(const struct worker_report *report)
{
    struct counters counters = empty_counters();
    counters.catalog_bytes = 0;
    counters.searches = (double)report->counts.searches;
    counters.misses = (double)report->counts.misses;
    count_table(&counters, &report->counts);
    return counters;
}
