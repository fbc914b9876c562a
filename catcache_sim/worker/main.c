#include "support/fail.h"
#include "worker/worker.h"

#include <malloc.h>
#include <pgname/pgname.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct {
    const char *name;
    const struct workload *workload;
} workloads[] = {
#define WORKLOAD(name, identifier, input, operation) {name, &workload_##identifier},
#include "workloads/engines.def"
#undef WORKLOAD
};

/* Nothing is freed before exit; these keep it reachable, so that leak checkers know why. */
static void *volatile kept_state, *volatile heap_offset;

static uint64_t setting(char **arguments, const char *name, uint64_t otherwise)
{
    const size_t length = strlen(name);
    for (; *arguments != NULL; arguments++)
        if (strncmp(*arguments, name, length) == 0 && (*arguments)[length] == '=')
            return strtoull(*arguments + length + 1, NULL, 10);
    return otherwise;
}

/* If this is refused, the samples are noisier but no less valid. */
static void stay_on_cpu(uint64_t cpu)
{
    if (cpu >= CPU_SETSIZE)
        return;
    cpu_set_t cpus;
    CPU_ZERO(&cpus);
    CPU_SET(cpu, &cpus);
    sched_setaffinity(0, sizeof cpus, &cpus);
}

/* Separate mappings would all start on a page boundary, whatever the offset. */
static void shift_heap(size_t offset)
{
#ifdef M_MMAP_MAX
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
#endif
    heap_offset = malloc(offset + 1);
}

static const struct workload *workload_named(const char *name)
{
    for (size_t i = 0; i < LENGTH_OF(workloads); i++)
        if (strcmp(workloads[i].name, name) == 0)
            return workloads[i].workload;
    fail("this worker has no workload \"%s\"", name);
}

int main(int argc, char **argv)
{
    struct dataset input;
    if (argc < 2 || !dataset_map(&input, STDIN_FILENO))
        fail("this is a worker, for catcache_sim to run; try catcache_sim run " WORKER_CONFIG);
    stay_on_cpu(setting(argv, "cpu", CPU_SETSIZE));
    shift_heap(setting(argv, "heap_offset", 0));

    printf("config %s\ncompiler %s\npath %s\n", WORKER_CONFIG,
#ifndef __clang__
           "gcc "
#endif
           __VERSION__,
           pgname_current_path());
    print_count("namedatalen", sizeof(pgname));
    if (strcmp(argv[1], "replay") == 0) {
        kept_state = replay_trace(&input);
    } else {
        const struct workload_options options = {&input, setting(argv, "seed", 1),
                                                 (uint32_t)setting(argv, "scale", 1),
                                                 (uint32_t)setting(argv, "partitions", 1000)};
        const struct timing_plan plan = {
            setting(argv, "operations", 0), setting(argv, "extra_operations", 0),
            setting(argv, "batches", 1), setting(argv, "stack_offset", 0)};
        kept_state = time_workload(workload_named(argv[1]), &options, &plan);
    }
    return fflush(stdout) == 0 ? EXIT_CLEAN : EXIT_TROUBLE;
}
