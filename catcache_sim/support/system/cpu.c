/* The machine's CPUs: how many, which one is for timing, and its name. */
#include "support/system/process.h"

#include "support/system/home.h"

#include <sched.h>
#include <string.h>

/* The CPUs that the program was given, before it pinned itself. */
static const cpu_set_t *allowed_cpus(void)
{
    static cpu_set_t cpus;
    if (CPU_COUNT(&cpus) == 0)
        sched_getaffinity(0, sizeof cpus, &cpus);
    return &cpus;
}

size_t processor_count(void)
{
    const int count = CPU_COUNT(allowed_cpus());
    return count > 0 ? (size_t)count : 1;
}

void pin_to_timing_cpu(pid_t pid)
{
    static cpu_set_t timing_cpu;
    if (CPU_COUNT(&timing_cpu) == 0) {
        const int current = sched_getcpu();
        if (current >= 0 && CPU_ISSET((size_t)current, allowed_cpus()))
            CPU_SET((size_t)current, &timing_cpu);
    }
    sched_setaffinity(pid, sizeof timing_cpu, &timing_cpu);
}

void unpin_from_timing_cpu(pid_t pid)
{
    sched_setaffinity(pid, sizeof(cpu_set_t), allowed_cpus());
}

const char *cpu_name(void)
{
    const char *info = read_small_file("/proc/cpuinfo");
    const char *line = info != NULL ? strstr(info, "model name") : NULL;
    const char *colon = line != NULL ? strstr(line, ": ") : NULL;
    return colon != NULL ? text_of("%.*s", (int)strcspn(colon + 2, "\n"), colon + 2)
                         : "unknown CPU";
}
