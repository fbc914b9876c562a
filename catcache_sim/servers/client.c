/*
 * Lines added to the script make pgbench stop at a gate, where a shell tells us so over the channel
 * and reads how many transactions to run next. The backend takes no part in that. There are two
 * gates in a row: passing from the first to the second shows what a gate adds to the wall time.
 */
#include "servers/cluster.h"

#include "support/system/process.h"
#include "support/timing.h"

#include <inttypes.h>
#include <math.h>

#define LEFT "catcache_sim_left"
#define GATE "\\setshell " LEFT " echo >&3; read count <&3; echo $count\n"

const char *script_with_turns(const char *script)
{
    return text_of("%s\n\\set " LEFT " :" LEFT " - 1\n\\if :" LEFT " = 0\n" GATE GATE "\\endif\n",
                   script);
}

void client_failed(const struct client *client)
{
    if (interrupted())
        return;
    fail("%s on %s: pgbench %s\n%s", client->workload, client->cluster->label,
         client->process.failure, client->process.output);
}

static void await_gate(struct client *client)
{
    char line_break;
    if (!process_receive(&client->process, &line_break, 1, client->cluster->timeout))
        client_failed(client);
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

void client_start(struct client *client, const struct cluster *cluster,
                  const struct pgbench *pgbench, const char *script_path)
{
    *client = (struct client){.cluster = cluster, .workload = pgbench->workload};
    const struct words command =
        WORDS(pgbench->program, "--no-vacuum", text_of("--transactions=%d", INT32_MAX),
              text_of("--protocol=%s", pgbench->protocol), text_of("--define=%s=1", LEFT),
              text_of("--scale=%u", pgbench->scale), text_of("--random-seed=%u", pgbench->seed),
              text_of("--file=%s@1", script_path), cluster_address(cluster, "postgres"));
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

struct turn_time client_take_turn(struct client *client, uint64_t transactions)
{
    const double gate_ns = pass_gate(client, 0);
    if (interrupted())
        return (struct turn_time){0};
    const double cpu_before = cpu_nanoseconds(client->backend);
    const double wall_ns = pass_gate(client, transactions) - gate_ns;
    if (interrupted())
        return (struct turn_time){0};
    const double cpu_ns = cpu_nanoseconds(client->backend) - cpu_before;
    return (struct turn_time){cpu_ns, fmax(wall_ns, cpu_ns)};
}
