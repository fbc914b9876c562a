/* What PostgreSQL's programs need around them: a clean environment, and files. */
#ifndef SERVERS_PROGRAMS_H
#define SERVERS_PROGRAMS_H

#include "support/system/text.h"

/* In the scratch folder. Returns its path. */
const char *scratch_file(const char *name, const char *content);

/* For the nth arm or workload: a part of a file's name that is its own, such as 2-256+my.patch. */
const char *name_for_file(const char *label, size_t index);

struct words paths_matching(const char *pattern);

/* The last lines, for a message. */
const char *end_of_log(const char *path);

/* The command that runs a program with these NAME=VALUE settings. */
struct words with_environment(const struct words *settings, const struct words *program);

/* So that no PGHOST, PGOPTIONS or PGDATA can lead to another server. */
void forget_postgres_environment(void);

#endif
