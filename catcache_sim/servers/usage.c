#include "servers/usage.h"

#include "support/system/home.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* Of /proc/PID/stat, as proc(5) numbers them. */
enum stat_field {
    STAT_STATE = 3,
    STAT_MINOR_FAULTS = 10,
    STAT_CHILDREN_MINOR_FAULTS = 11,
    STAT_SYSTEM_TICKS = 15,
    STAT_CHILDREN_SYSTEM_TICKS = 17
};

enum {
    PATH_BYTES = 64,
    STAT_BYTES = 1024
};

static _Noreturn void fail_to_read(const char *path)
{
    fail("cannot read %s, so a server's process may have ended: %s", path, strerror(errno));
}

/* The second field is the program's name in brackets, which may have spaces. */
static double field_in(const char *stat, enum stat_field field)
{
    const char *space = strrchr(stat, ')') + 1;
    for (enum stat_field passed = STAT_STATE; passed < field; passed++)
        space = strchr(space + 1, ' ');
    return strtod(space, NULL);
}

/* This runs in every turn, so it allocates nothing that lasts. */
static struct usage read_stat(pid_t pid, enum stat_field faults, enum stat_field system_ticks)
{
    char path[PATH_BYTES];
    char stat[STAT_BYTES];
    snprintf(path, sizeof path, "/proc/%d/stat", (int)pid);
    FILE *file = fopen(path, "re");
    if (file == NULL || fgets(stat, sizeof stat, file) == NULL)
        fail_to_read(path);
    fclose(file);
    const double tick_ns = 1e9 / (double)sysconf(_SC_CLK_TCK);
    return (struct usage){.system_ns = field_in(stat, system_ticks) * tick_ns,
                          .page_faults = field_in(stat, faults)};
}

static double cpu_nanoseconds(pid_t pid)
{
    clockid_t clock;
    struct timespec time;
    if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &time) != 0)
        fail("cannot read the CPU time of backend %d, which may have ended", (int)pid);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

struct usage usage_of_backend(pid_t backend)
{
    struct usage usage = read_stat(backend, STAT_MINOR_FAULTS, STAT_SYSTEM_TICKS);
    usage.cpu_ns = cpu_nanoseconds(backend);
    return usage;
}

static double nanoseconds_in(struct timeval time)
{
    return (double)time.tv_sec * 1e9 + (double)time.tv_usec * 1e3;
}

/*
 * /proc has the children's time only in ticks. But when a process stops, wait4 tells its parent to
 * the microsecond what it and its ended children have taken together.
 */
struct usage usage_of_ended_backends(pid_t postmaster)
{
    struct rusage both;
    int status;
    kill(postmaster, SIGSTOP);
    while (wait4(postmaster, &status, WUNTRACED, &both) < 0)
        if (errno != EINTR)
            fail("cannot wait for a postmaster: %s", strerror(errno));
    struct usage usage =
        read_stat(postmaster, STAT_CHILDREN_MINOR_FAULTS, STAT_CHILDREN_SYSTEM_TICKS);
    usage.cpu_ns =
        nanoseconds_in(both.ru_utime) + nanoseconds_in(both.ru_stime) - cpu_nanoseconds(postmaster);
    kill(postmaster, SIGCONT);
    return usage;
}

struct words children_of(pid_t postmaster)
{
    const char *path = text_of("/proc/%d/task/%d/children", (int)postmaster, (int)postmaster);
    const char *listed = read_small_file(path);
    if (listed == NULL)
        fail_to_read(path);
    struct words children = {0};
    words_add_split(&children, listed, " ");
    return children;
}
