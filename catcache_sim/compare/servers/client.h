/* A pgbench with one connection, which runs a script in turns. */
#ifndef COMPARE_SERVERS_CLIENT_H
#define COMPARE_SERVERS_CLIENT_H

#include "compare/servers/cluster.h"

struct pgbench {
    const char *program;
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

#endif
