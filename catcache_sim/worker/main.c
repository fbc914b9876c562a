/* A worker's start and end: its settings, and its report. protocol.h has the whole exchange. */
#include "support/fail.h"
#include "worker/worker.h"

#include <inttypes.h>
#include <malloc.h>
#include <pgname/pgname.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "gcc " __VERSION__
#endif

/* Nothing is freed before exit; this keeps it reachable, so that leak checkers know why. */
static void *volatile kept_state;

static uint64_t setting_named(char **arguments, const char *name)
{
    const size_t length = strlen(name);
    for (; *arguments != NULL; arguments++)
        if (strncmp(*arguments, name, length) == 0 && (*arguments)[length] == '=')
            return strtoull(*arguments + length + 1, NULL, 10);
    fail("the worker was not given its %s", name);
}

static struct worker_settings read_settings(char **arguments)
{
    struct worker_settings settings;
#define READ_SETTING(name) settings.name = setting_named(arguments, #name);
    WORKER_SETTINGS(READ_SETTING)
#undef READ_SETTING
    return settings;
}

/* The linker gathers them from all objects, and names the two ends. */
extern const char *first_fact[] __asm__("__start_build_facts");
extern const char *end_of_facts[] __asm__("__stop_build_facts");

static void print_build_facts(void)
{
    for (const char **fact = first_fact; fact < end_of_facts; fact++) {
        const char **same = first_fact;
        while (strcmp(*same, *fact) != 0)
            same++;
        if (same == fact)
            puts(*fact);
    }
}

static void print_report(const struct worker_counts *counts)
{
    puts(LINE_CONFIG " " WORKER_CONFIG);
    print_build_facts();
    puts(LINE_COMPILER " " COMPILER);
    printf(LINE_PATH " %s\n", pgname_current_path());
#define PRINT_COUNT(name) printf(#name " %" PRIu64 "\n", counts->name);
    WORKER_COUNTS(PRINT_COUNT)
#undef PRINT_COUNT
}

/* Separate mappings would all start on a page boundary, and trimming would bring page faults. */
static void use_one_heap(void)
{
#ifdef M_MMAP_MAX
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
#endif
}

int main(int argc, char **argv)
{
    struct dataset input;
    if (argc < 2 || !dataset_map(&input, STDIN_FILENO))
        fail("this is a worker, for catcache_sim to run; try catcache_sim run " WORKER_CONFIG);
    const struct worker_settings settings = read_settings(argv);
    use_one_heap();

    struct worker_counts counts = {.namedatalen = sizeof(pgname)};
    if (strcmp(argv[1], CHECK_TRACE) == 0)
        kept_state = replay_trace(&input, &counts);
    else if (strcmp(argv[1], COUNT_TRACE) == 0)
        kept_state = count_recording(&input, settings.cache_limit, &counts);
    else
        kept_state = time_workload(argv[1], &input, &settings, &counts);
    print_report(&counts);
    return fflush(stdout) == 0 ? EXIT_CLEAN : EXIT_TROUBLE;
}
