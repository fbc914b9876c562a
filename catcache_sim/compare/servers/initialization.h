/* pgbench's initialization, as a workload. */
#ifndef COMPARE_SERVERS_INITIALIZATION_H
#define COMPARE_SERVERS_INITIALIZATION_H

#include "compare/servers/client.h"

/* It has a database of its own, so that it drops none of the other workloads' tables. */
#define INITIALIZED_DATABASE "initialized"

struct words initialization_command(const struct cluster *cluster, const struct pgbench *pgbench,
                                    const char *database);

/* The tables must be there from an earlier run. */
struct turn_time time_initialization(const struct cluster *cluster, const struct pgbench *pgbench);

#endif
