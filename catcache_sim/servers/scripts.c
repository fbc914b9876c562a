/*
 * Turns at a pgbench script, all in one backend.
 *
 * Lines added to the script make pgbench stop at a gate, where a shell tells us so over the channel
 * and reads how many transactions to run next. The backend takes no part in that. There are two
 * gates in a row: passing from the first to the second shows what a gate adds to the wall time.
 */
#include "servers/client.h"

#include "servers/programs.h"
#include "support/timing.h"

#include <inttypes.h>
#include <math.h>

#define LEFT "catcache_sim_left"
#define GATE "\\setshell " LEFT " echo >&3; read count <&3; echo $count\n"

static const char *script_with_turns(const struct client *client)
{
    const char *script = client->workload->script;
    if (script == NULL)
        script = run_program("pgbench --show-script",
                             WORDS(text_of("%s/pgbench", client->settings->bindir), "--show-script",
                                   client->workload->name));
    return text_of("%s\n\\set " LEFT " :" LEFT " - 1\n\\if :" LEFT " = 0\n" GATE GATE "\\endif\n",
                   script);
}

static void await_gate(struct client *client)
{
    char line_break;
    if (!process_receive(&client->process, &line_break, 1, client->cluster->timeout))
        client_failed(client, "pgbench", client->process.output);
}

/* Returns the wall time to the next gate. A shell reads a byte at a time, so each is a message. */
static double pass_gate(struct client *client, uint64_t transactions)
{
    for (const char *digit = text_of("%" PRIu64, transactions); *digit != '\0'; digit++)
        process_send(&client->process, digit, 1);
    const double start = monotonic_seconds();
    process_send(&client->process, "\n", 1);
    await_gate(client);
    return (monotonic_seconds() - start) * 1e9;
}

void start_script(struct client *client)
{
    const struct client_settings *settings = client->settings;
    const struct cluster *cluster = client->cluster;
    const struct words command =
        WORDS(text_of("%s/pgbench", settings->bindir), "--no-vacuum",
              text_of("--transactions=%d", INT32_MAX), text_of("--protocol=%s", settings->protocol),
              text_of("--define=%s=1", LEFT), text_of("--scale=%u", settings->scale),
              text_of("--random-seed=%u", settings->seed),
              text_of("--file=%s@1", scratch_file("script", script_with_turns(client))),
              cluster_address(cluster, database_names[client->workload->database]));
    process_start_with_channel(&client->process, &command, NO_INPUT);
    pin_to_timing_cpu(client->process.pid);
    await_gate(client);
    if (interrupted())
        return;
    PGconn *connection = cluster_connect(cluster, "postgres");
    client->backend = (pid_t)cluster_ask(
        cluster, connection,
        "select pid from pg_catalog.pg_stat_activity where backend_type = 'client backend' "
        "and pid <> pg_catalog.pg_backend_pid() order by backend_start desc");
    PQfinish(connection);
}

struct turn run_script(struct client *client, uint64_t transactions)
{
    const double gate_ns = pass_gate(client, 0);
    if (interrupted())
        return (struct turn){0};
    const struct usage before = usage_of_backend(client->backend);
    const double wall_ns = pass_gate(client, transactions) - gate_ns;
    if (interrupted())
        return (struct turn){0};
    const struct usage usage = usage_since(before, usage_of_backend(client->backend));
    if (usage.cpu_ns == 0)
        fail("%s gives the server no work to time", client->workload->name);
    return (struct turn){usage, fmax(wall_ns, usage.cpu_ns)};
}
