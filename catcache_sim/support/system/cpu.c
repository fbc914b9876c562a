#include "support/system/cpu.h"

#include "support/system/settings.h"

#include <sched.h>
#include <string.h>

const char *cpu_name(void)
{
    const char *info = read_small_file("/proc/cpuinfo");
    const char *line = info != NULL ? strstr(info, "model name") : NULL;
    const char *colon = line != NULL ? strstr(line, ": ") : NULL;
    return colon != NULL ? text("%.*s", (int)strcspn(colon + 2, "\n"), colon + 2) : "unknown CPU";
}

size_t processor_count(void)
{
    cpu_set_t cpus;
    return sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? (size_t)CPU_COUNT(&cpus) : 1;
}
