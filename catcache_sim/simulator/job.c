#include "simulator/job.h"

#include "input/read.h"
#include "simulator/home.h"
#include "support/random.h"
#include "support/system/interrupt.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    PAGE = 4096,
    ALIGNMENT = 16,
    COUNTED_OPERATIONS = 20000,
    VALGRIND_SLOWDOWN = 20
};

int share_dataset(const struct dataset *dataset)
{
    const int descriptor = memfd_create("catcache_sim", MFD_CLOEXEC);
    FILE *file = descriptor < 0 ? NULL : fdopen(dup(descriptor), "w");
    if (file == NULL || !dataset_write(dataset, file) || fclose(file) != 0)
        fail("cannot pass the input to the workers: %s", strerror(errno));
    return descriptor;
}

int workload_input(const struct workload_info *workload, const struct dataset *catalog)
{
    if (workload->input == INPUT_CATALOG && catalog != NULL)
        return share_dataset(catalog);
    struct dataset dataset;
    if (workload->input == INPUT_NONE)
        dataset_init(&dataset, 0);
    else if (workload->input == INPUT_CATALOG)
        dataset = bundled_dataset(BUNDLED_CATALOG);
    else
        dataset = bundled_dataset(workload->input == INPUT_PGBENCH ? BUNDLED_PGBENCH
                                                                   : BUNDLED_PGBENCH_INIT);
    const int descriptor = share_dataset(&dataset);
    dataset_free(&dataset);
    return descriptor;
}

struct words worker_lines(const struct process *worker, const char *name)
{
    struct words values = {0};
    const size_t length = strlen(name);
    for (const char *line = worker->output, *end; *line != '\0'; line = end + (*end != '\0')) {
        end = strchrnul(line, '\n');
        if (strncmp(line, name, length) == 0 && line[length] == ' ')
            words_add(&values,
                      text("%.*s", (int)(end - line) - (int)length - 1, line + length + 1));
    }
    return values;
}

const char *worker_text(const struct process *worker, const char *name)
{
    const struct words values = worker_lines(worker, name);
    if (values.count == 0)
        fail("a worker did not report its %s:\n%s", name, worker->output);
    return values.items[0];
}

uint64_t worker_count(const struct process *worker, const char *name)
{
    return strtoull(worker_text(worker, name), NULL, 10);
}

static bool run_under(struct words command, const struct job *job, struct process *worker)
{
    static int cpu = -1; /* all workers use the one that the system first gave the driver */
    if (cpu < 0)
        cpu = sched_getcpu();
    const char *name = job->config->canonical;
    uint64_t random = job->layout_seed;
    const uint32_t stack_offset = random_below(&random, PAGE / ALIGNMENT) * ALIGNMENT;
    const uint32_t heap_offset = random_below(&random, PAGE / ALIGNMENT) * ALIGNMENT;
    words_add(&command, job->executable ? job->executable : text("%s/worker", worker_folder(name)));
    words_add_split(&command,
                    text("%s cpu=%d seed=%u scale=%u partitions=%u stack_offset=%u heap_offset=%u "
                         "operations=%" PRIu64 " extra_operations=%" PRIu64 " batches=%" PRIu64,
                         job->workload, cpu, job->seed, job->scale, job->partitions, stack_offset,
                         heap_offset, job->operations, job->extra_operations, job->batches),
                    " ");
    process_start(worker, &command, job->input);
    const bool succeeded = process_finish(worker, job->timeout);
    if (interrupted())
        return false;
    if (!succeeded)
        fail("%s on %s: the worker %s%s%s", job->config->typed, job->workload, worker->failure,
             *worker->output != '\0' ? "\n" : "", worker->output);
    const struct words built_as = worker_lines(worker, "config");
    if (!words_have(&built_as, name) ||
        worker_count(worker, "namedatalen") != job->config->namedatalen)
        fail("%s on %s: the worker was not built as %s; rebuild it", job->config->typed,
             job->workload, name);
    return true;
}

bool run_worker(const struct job *job, struct process *worker)
{
    return run_under((struct words){0}, job, worker);
}

struct sample sample_from(const struct process *worker)
{
    return (struct sample){.ns_per_op = (double)worker_count(worker, "batch_ns") /
                                        (double)worker_count(worker, "operations"),
                           .user_seconds = (double)worker_count(worker, "user_us") / 1e6,
                           .system_seconds = (double)worker_count(worker, "system_us") / 1e6,
                           .peak_bytes = worker_count(worker, "peak_bytes"),
                           .checksum = worker_count(worker, "checksum")};
}

struct counters counters_from(const struct process *worker)
{
    return (struct counters){
        .cache_bytes = worker_count(worker, "cache_bytes"),
        .merged_names = worker_count(worker, "merged_names"),
        .searches = worker_count(worker, "searches"),
        .misses = worker_count(worker, "misses"),
        .shape = {worker_count(worker, "size"), worker_count(worker, "members"),
                  worker_count(worker, "total_chain"), worker_count(worker, "max_chain"),
                  worker_count(worker, "total_collisions"),
                  worker_count(worker, "max_collisions")}};
}

uint64_t pilot_operations(const struct job *jobs, size_t count, double seconds)
{
    double slowest = 0;
    uint64_t period = 1;
    for (size_t i = 0; i < count; i++) {
        struct job pilot = jobs[i];
        pilot.operations = 0;
        pilot.batches = 3;
        struct process worker;
        run_worker(&pilot, &worker);
        exit_if_interrupted();
        slowest = fmax(slowest, sample_from(&worker).ns_per_op);
        period = worker_count(&worker, "period");
    }
    return period * (uint64_t)fmax(1, round(seconds * 1e9 / slowest / (double)period));
}

void require_valgrind(void)
{
    struct words command = {0};
    words_add_split(&command, "valgrind --version", " ");
    struct process valgrind;
    process_start(&valgrind, &command, NO_INPUT);
    if (!process_finish(&valgrind, 60))
        fail("--instructions needs valgrind, which does not run: %s", valgrind.output);
}

/*
 * Two runs that differ only in their number of operations, so that loading cancels out. Whatever
 * else could vary is fixed: the seed, the layout and the count itself.
 */
double count_instructions(struct job job)
{
    const char *counts = text("%s/cachegrind.out", scratch_folder());
    job = (struct job){.config = job.config,
                       .workload = job.workload,
                       .input = job.input,
                       .seed = 1,
                       .scale = job.scale,
                       .partitions = job.partitions,
                       .timeout = job.timeout * VALGRIND_SLOWDOWN};
    double totals[2];
    for (size_t run = 0; run < 2; run++) {
        struct words command = {0};
        words_add_split(&command,
                        "valgrind --tool=cachegrind --cache-sim=no --quiet "
                        "--cachegrind-out-file=%q{TMPDIR}/cachegrind.out",
                        " ");
        job.operations = (run + 1) * COUNTED_OPERATIONS;
        struct process worker;
        if (!run_under(command, &job, &worker))
            return 0;
        const char *file = read_small_file(counts),
                   *summary = file ? strstr(file, "\nsummary:") : NULL;
        if (summary == NULL)
            fail("valgrind left no count for %s on %s", job.config->typed, job.workload);
        totals[run] = strtod(summary + strlen("\nsummary:"), NULL);
    }
    return (totals[1] - totals[0]) / COUNTED_OPERATIONS;
}
