/* Running PostgreSQL's programs and the system's, with files in the scratch folder. */
#ifndef COMPARE_SERVERS_PROGRAMS_H
#define COMPARE_SERVERS_PROGRAMS_H

#include "support/system/process.h"

/* Returns the new file's path. */
const char *scratch_file(const char *name, const char *content);

/* So that no PGHOST, PGOPTIONS or PGDATA can lead to another server. */
void forget_postgres_environment(void);

/* What the process has taken so far. It may have ended, if its parent has not yet reaped it. */
double cpu_nanoseconds(pid_t pid);

#endif
