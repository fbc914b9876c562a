/*
 * This backend ends with its work, and its CPU time would go with it. So a lock holds it up until
 * we know its pid and have suspended the postmaster, which then cannot reap it.
 */
#include "servers/cluster.h"

#include "support/system/process.h"
#include "support/timing.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

struct words initialization_command(const struct cluster *cluster, const struct pgbench *pgbench,
                                    const char *database)
{
    return WORDS(pgbench->program, "--initialize", "--quiet", text_of("--scale=%u", pgbench->scale),
                 cluster_address(cluster, database));
}

static bool has_given_up(const struct process *process)
{
    struct pollfd output = {.fd = process->pipe};
    return poll(&output, 1, 0) > 0 || interrupted();
}

/* 0 if pgbench ends first. */
static pid_t await_backend(const struct client *client, PGconn *connection)
{
    pid_t backend = 0;
    while (backend == 0 && !has_given_up(&client->process)) {
        usleep(2 * POLL_MICROSECONDS);
        backend = (pid_t)cluster_ask(client->cluster, connection,
                                     "select pid from pg_catalog.pg_locks where not granted");
    }
    return backend;
}

static bool is_running(pid_t pid)
{
    char state = 'Z';
    FILE *file = fopen(text_of("/proc/%d/stat", (int)pid), "re");
    if (file == NULL)
        return false;
    const bool is_read = fscanf(file, "%*s %*s %c", &state) == 1;
    fclose(file);
    return is_read && state != 'Z';
}

struct turn_time time_initialization(const struct cluster *cluster, const struct pgbench *pgbench)
{
    PGconn *connection = cluster_connect(cluster, INITIALIZED_DATABASE);
    cluster_ask(cluster, connection, "begin; lock pgbench_accounts");
    struct client client = {.cluster = cluster, .workload = pgbench->workload};
    const struct words command = initialization_command(cluster, pgbench, INITIALIZED_DATABASE);
    process_start(&client.process, &command, NO_INPUT);
    pin_to_timing_cpu(client.process.pid);
    client.backend = await_backend(&client, connection);

    kill(cluster->postmaster.pid, SIGSTOP);
    const double start = monotonic_seconds();
    PQfinish(connection);
    struct turn_time time = {0};
    if (process_finish(&client.process, cluster->timeout)) {
        time.wall_ns = (monotonic_seconds() - start) * 1e9;
        while (is_running(client.backend) && !interrupted())
            usleep(POLL_MICROSECONDS);
        time.cpu_ns = cpu_nanoseconds(client.backend);
    } else {
        client_failed(&client);
    }
    kill(cluster->postmaster.pid, SIGCONT);
    return time;
}
