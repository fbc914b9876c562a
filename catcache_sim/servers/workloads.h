/* What servers can time: the shipped workloads, the user's scripts, and the user's command. */
#ifndef SERVERS_WORKLOADS_H
#define SERVERS_WORKLOADS_H

#include "support/options/arguments.h"

/* Those that change tables or catalogs keep apart, so that no workload's cost depends on another.
 */
enum database {
    DATABASE_MAIN,        /* pgbench's tables, and what --setup makes */
    DATABASE_INITIALIZED, /* where pgbench -i is timed */
    DATABASE_SHOP,        /* workloads/schema.sql */
    DATABASE_CHANGED_SHOP,
    DATABASE_COUNT
};

extern const char *const database_names[DATABASE_COUNT];
extern const char *const shop_schema;

enum operation {
    OPERATION_SCRIPT, /* one backend runs them all; each of the others starts backends of its own */
    OPERATION_CONNECTION,
    OPERATION_INITIALIZATION,
    OPERATION_COMMAND
};

struct server_workload {
    const char *name;
    enum operation operation;
    enum database database;
    const char *script;   /* its text; NULL for pgbench's own script of this name */
    struct words command; /* the user's */
};

/* Fills in up to MAX_WORKLOADS, and returns how many. */
size_t choose_server_workloads(const struct arguments *arguments,
                               struct server_workload *workloads);

/* What one operation is, for reports. */
const char *describe_operation(const struct server_workload *workload, const char *protocol);

#endif
