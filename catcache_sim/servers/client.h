/* The client of one server, which runs a workload's operations a turn at a time. */
#ifndef SERVERS_CLIENT_H
#define SERVERS_CLIENT_H

#include "servers/cluster.h"
#include "servers/usage.h"
#include "servers/workloads.h"

/* The same for the clients of all servers. */
struct client_settings {
    const char *bindir; /* has pgbench and psql */
    const char *protocol;
    uint32_t scale, seed;
};

/* Start from zeros. */
struct client {
    const struct client_settings *settings;
    const struct cluster *cluster;
    const struct server_workload *workload;
    struct process process;
    pid_t backend;       /* of a script */
    uint64_t operations; /* in all its turns so far */
};

/* Of a whole turn. After an interrupt it means nothing. */
struct turn {
    struct usage usage;
    double wall_ns;
};

/* These end the program if the workload fails. */
void client_start(struct client *client, const struct client_settings *settings,
                  const struct cluster *cluster, const struct server_workload *workload);
struct turn client_take_turn(struct client *client, uint64_t operations);
void client_end(struct client *client);

struct words initialization_command(const struct client_settings *settings,
                                    const struct cluster *cluster, enum database database);

/* The two ways to take a turn, in scripts.c and sessions.c. */

void start_script(struct client *client);
struct turn run_script(struct client *client, uint64_t transactions);
struct turn run_sessions(struct client *client, uint64_t operations);

/* Until every backend of its server has ended, but for a script's own. */
void await_backends(const struct client *client);

/* Unless it is an interrupt, ends the program with what the client's process said. */
void client_failed(const struct client *client, const char *program, const char *said);

#endif
