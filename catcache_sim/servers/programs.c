/* What PostgreSQL's programs need around them: a clean environment, files, and a CPU clock. */
#include "servers/cluster.h"

#include "support/system/output.h"
#include "support/system/process.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

const char *scratch_file(const char *name, const char *content)
{
    const char *path = text_of("%s/%s", scratch_folder(), name);
    struct output output = output_open(path);
    fputs(content, output.file);
    output_close(&output);
    return path;
}

void forget_postgres_environment(void)
{
    struct words names = {0};
    for (char **variable = environ; *variable != NULL; variable++)
        if (strncmp(*variable, "PG", 2) == 0)
            words_add(&names, text_of("%.*s", (int)strcspn(*variable, "="), *variable));
    for (size_t i = 0; i < names.count; i++)
        unsetenv(names.items[i]);
}

double cpu_nanoseconds(pid_t pid)
{
    clockid_t clock;
    struct timespec time;
    if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &time) != 0)
        fail("cannot read the CPU time of backend %d, which may have ended", (int)pid);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}
