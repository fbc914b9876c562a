/* A private cluster in the scratch folder, which listens only on a socket there. */
#ifndef SERVERS_CLUSTER_H
#define SERVERS_CLUSTER_H

#include "support/system/process.h"

#include <libpq-fe.h>

enum {
    POLL_MICROSECONDS = 1000
};

struct cluster {
    const char *label, *bindir;
    struct words settings; /* name=value */
    struct words wrapper;  /* a command that runs the postmaster; or none */
    double timeout;

    const char *folder;
    int descriptor;        /* of the folder */
    const char *libraries; /* an assignment to LD_LIBRARY_PATH if bindir is a copy; or NULL */
    const char *version;
    long major_version;
    struct process postmaster;
};

/* Root's TMPDIR may be closed to other users. Call this before the scratch folder is made. */
void avoid_private_tmpdir(void);

/* Makes its folder. With `wants_copy`, or if the server's user needs one, bindir becomes a copy. */
void cluster_place(struct cluster *cluster, size_t number, bool wants_copy);

/* Returns NULL, or what initdb said when it failed. */
const char *cluster_initdb(const struct cluster *cluster);

void cluster_start(struct cluster *cluster);
void cluster_stop(struct cluster *cluster);
void cluster_abort(const struct cluster *cluster);

/* As psql, pgbench and libpq take it. */
const char *cluster_address(const struct cluster *cluster, const char *database);
PGconn *cluster_connect(const struct cluster *cluster, const char *database);

/* The first field of the result; empty, or 0, if there is none. */
const char *cluster_ask_text(const struct cluster *cluster, PGconn *connection, const char *sql);
double cluster_ask(const struct cluster *cluster, PGconn *connection, const char *sql);

/* Running PostgreSQL's programs and the system's, with files in the scratch folder. */

/* Returns the new file's path. */
const char *scratch_file(const char *name, const char *content);

/* So that no PGHOST, PGOPTIONS or PGDATA can lead to another server. */
void forget_postgres_environment(void);

/* What the process has taken so far. It may have ended, if its parent has not yet reaped it. */
double cpu_nanoseconds(pid_t pid);

/* A pgbench with one connection, which runs a script in turns. */

struct pgbench {
    const char *program, *protocol;
    uint32_t scale, seed;
    const char *workload; /* for messages */
};

struct client {
    const struct cluster *cluster;
    const char *workload;
    struct process process;
    pid_t backend;
};

/* Of a whole turn. After an interrupt they mean nothing. */
struct turn_time {
    double cpu_ns, wall_ns;
};

/* The script, with what makes it wait for its turns. */
const char *script_with_turns(const char *script);

/* These end the program if pgbench fails. */
void client_start(struct client *client, const struct cluster *cluster,
                  const struct pgbench *pgbench, const char *script_path);
struct turn_time client_take_turn(struct client *client, uint64_t transactions);

/* Unless it is an interrupt, ends the program with what pgbench said. */
void client_failed(const struct client *client);

/* pgbench's initialization, as a workload. */

/* It has a database of its own, so that it drops none of the other workloads' tables. */
#define INITIALIZED_DATABASE "initialized"

struct words initialization_command(const struct cluster *cluster, const struct pgbench *pgbench,
                                    const char *database);

/* The tables must be there from an earlier run. */
struct turn_time time_initialization(const struct cluster *cluster, const struct pgbench *pgbench);

/* In a transaction of each script that is not NULL. It restarts the cluster, under valgrind. */
void count_server_instructions(struct cluster *cluster, struct pgbench pgbench,
                               const char *const *scripts, size_t count, double *instructions);

/* What a backend uses of CacheMemoryContext and its children; NAN if the server does not say. */
double backend_cache_bytes(const struct cluster *cluster, pid_t backend);

#endif
