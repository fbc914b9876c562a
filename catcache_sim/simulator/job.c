#include "simulator/job.h"

#include "simulator/home.h"
#include "support/random.h"
#include "support/system/interrupt.h"
#include "support/system/process.h"

#include <inttypes.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

enum {
    PAGE = 4096,
    ALIGNMENT = 16,
    PILOT_BATCHES = 3
};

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
            words_add(&values, text("%.*s", (int)(end - value), value));
        }
        output = *end != '\0' ? end + 1 : end;
    }
    return values;
}

static const char *required_line(const struct job *job, const char *output, const char *name)
{
    const struct words values = lines_named(output, name);
    if (values.count == 0)
        fail_job(job, text("did not report its %s", name), output);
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

    const char *built_as = required_line(job, output, LINE_CONFIG);
    if (strcmp(built_as, job->config->canonical) != 0 ||
        report->counts.namedatalen != job->config->namedatalen)
        fail_job(job, text("was not built as %s; rebuild it", job->config->canonical), "");
}

/* All workers use the one that the system first gave the driver. */
static uint64_t workers_cpu(void)
{
    static int cpu = -1;
    if (cpu < 0)
        cpu = sched_getcpu();
    return cpu >= 0 ? (uint64_t)cpu : CPU_SETSIZE;
}

static struct words command_for(const struct job *job)
{
    struct worker_settings settings = job->settings;
    uint64_t random = job->layout_seed;
    settings.cpu = workers_cpu();
    settings.stack_offset = (uint64_t)random_below(&random, PAGE / ALIGNMENT) * ALIGNMENT;
    settings.heap_offset = (uint64_t)random_below(&random, PAGE / ALIGNMENT) * ALIGNMENT;

    struct words command = {0};
    words_add_all(&command, &job->wrapper);
    if (job->executable != NULL)
        words_add(&command, job->executable);
    else
        words_add(&command, text("%s/worker", worker_folder(job->config->canonical)));
    words_add(&command, job->workload->engine);
#define ADD_SETTING(name) words_add(&command, text(#name "=%" PRIu64, settings.name));
    WORKER_SETTINGS(ADD_SETTING)
#undef ADD_SETTING
    return command;
}

bool run_worker(const struct job *job, struct worker_report *report)
{
    *report = (struct worker_report){0};
    const struct words command = command_for(job);
    struct process worker;
    process_start(&worker, &command, job->workload->input);
    const bool succeeded = process_finish(&worker, job->timeout);
    if (interrupted())
        return false;
    if (!succeeded)
        fail_job(job, worker.failure, worker.output);
    read_report(job, worker.output, report);
    return true;
}

struct sample sample_from(const struct worker_report *report)
{
    const struct worker_counts *counts = &report->counts;
    return (struct sample){.ns_per_op = (double)counts->batch_ns / (double)counts->operations,
                           .user_seconds = (double)counts->user_us / 1e6,
                           .system_seconds = (double)counts->system_us / 1e6,
                           .peak_bytes = (double)counts->peak_bytes,
                           .checksum = counts->checksum};
}

struct counters counters_from(const struct worker_report *report)
{
    const struct worker_counts *counts = &report->counts;
    return (struct counters){.cache_bytes = (double)counts->cache_bytes,
                             .merged_names = (double)counts->merged_names,
                             .searches = (double)counts->searches,
                             .misses = (double)counts->misses,
                             .instructions_per_op = NOT_MEASURED,
                             .table.size = (double)counts->size,
                             .table.members = (double)counts->members,
                             .table.total_chain = (double)counts->total_chain,
                             .table.max_chain = (double)counts->max_chain,
                             .table.total_collisions = (double)counts->total_collisions,
                             .table.max_collisions = (double)counts->max_collisions};
}

uint64_t pilot_operations(const struct job *jobs, size_t count, double seconds)
{
    double slowest_ns = 0;
    uint64_t period = 1;
    for (size_t i = 0; i < count; i++) {
        struct job pilot = jobs[i];
        pilot.settings.operations = 0;
        pilot.settings.batches = PILOT_BATCHES;
        struct worker_report report;
        run_worker(&pilot, &report);
        exit_if_interrupted();
        slowest_ns = fmax(slowest_ns, sample_from(&report).ns_per_op);
        period = report.counts.period;
    }
    const double periods = round(seconds * 1e9 / slowest_ns / (double)period);
    return period * (uint64_t)fmax(1, periods);
}
