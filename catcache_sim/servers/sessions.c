/*
 * Turns at operations that start backends of their own: a connection, pgbench -i or a command.
 * Such a backend ends with its work, so its time is read from the postmaster, once it has gone.
 */
#include "servers/client.h"

#include "servers/programs.h"
#include "support/timing.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    ENDING_POLL_MICROSECONDS = 100
};

#define QUERY "select abalance from pgbench_accounts where aid = 1"

static void connect_once(const struct client *client)
{
    PGconn *connection =
        cluster_connect(client->cluster, database_names[client->workload->database]);
    cluster_ask(client->cluster, connection, QUERY);
    PQfinish(connection);
}

/* The baseline's programs come first, since pg_dump refuses a server that is newer than itself. */
static struct words users_command(const struct client *client)
{
    const char *path = getenv("PATH");
    const struct words environment =
        WORDS(text_of("PGHOST=%s", cluster_host(client->cluster)), "PGPORT=5432", "PGUSER=postgres",
              text_of("PGDATABASE=%s", database_names[DATABASE_MAIN]),
              text_of("PATH=%s:%s", client->settings->bindir, path != NULL ? path : "/bin"));
    return with_environment(&environment, &client->workload->command);
}

/* Its output goes to a file, whose end says why it failed. It keeps our pipe, for the timeout. */
static void run_once(struct client *client)
{
    const struct server_workload *workload = client->workload;
    const bool is_users = workload->operation == OPERATION_COMMAND;
    const struct words program =
        is_users ? users_command(client)
                 : initialization_command(client->settings, client->cluster, workload->database);
    const char *log = text_of("%s/output", scratch_folder());
    struct words command = WORDS("sh", "-c", "exec \"$@\" 9>&1 >\"$0\" 2>&1", log);
    words_add_all(&command, &program);
    process_start(&client->process, &command, NO_INPUT);
    if (process_finish(&client->process, client->cluster->timeout))
        return;
    if (client->process.timed_out)
        client->process.failure = text_of("or something that it started was still running after "
                                          "%g s, which --timeout can raise",
                                          client->cluster->timeout);
    client_failed(client, is_users ? workload->command.items[0] : "pgbench", end_of_log(log));
}

static bool has_new_child(pid_t postmaster, const struct words *earlier)
{
    const struct words children = children_of(postmaster);
    for (size_t i = 0; i < children.count; i++)
        if (!words_have(earlier, children.items[i]))
            return true;
    return false;
}

void await_backends(const struct client *client)
{
    const struct cluster *cluster = client->cluster;
    struct words lasting = WORDS(text_of("%d", (int)client->backend));
    words_add_all(&lasting, &cluster->helpers);
    const double deadline = monotonic_seconds() + cluster->timeout;
    for (useconds_t pause = ENDING_POLL_MICROSECONDS;
         has_new_child(cluster->postmaster.pid, &lasting) && !interrupted(); pause += pause / 8) {
        if (monotonic_seconds() > deadline)
            fail("%s on %s: a backend was still there after %g s", client->workload->name,
                 cluster->label, cluster->timeout);
        usleep(pause);
    }
}

struct turn run_sessions(struct client *client, uint64_t operations)
{
    const struct cluster *cluster = client->cluster;
    await_backends(client);
    const struct usage before = usage_of_ended_backends(cluster->postmaster.pid);
    const double start = monotonic_seconds();
    for (uint64_t i = 0; i < operations && !interrupted(); i++) {
        if (client->workload->operation == OPERATION_CONNECTION)
            connect_once(client);
        else
            run_once(client);
    }
    await_backends(client);
    const double wall_ns = (monotonic_seconds() - start) * 1e9;
    const struct usage usage =
        usage_since(before, usage_of_ended_backends(cluster->postmaster.pid));
    if (usage.page_faults == 0 && !interrupted())
        fail("%s never connected to the server; it must heed PGHOST and PGPORT",
             client->workload->name);
    return (struct turn){usage, wall_ns};
}
