#include "servers/client.h"

void client_start(struct client *client, const struct client_settings *settings,
                  const struct cluster *cluster, const struct server_workload *workload)
{
    *client = (struct client){.settings = settings, .cluster = cluster, .workload = workload};
    if (workload->operation == OPERATION_SCRIPT)
        start_script(client);
}

struct turn client_take_turn(struct client *client, uint64_t operations)
{
    if (operations == 0 || interrupted())
        return (struct turn){0};
    client->operations += operations;
    if (client->workload->operation == OPERATION_SCRIPT)
        return run_script(client, operations);
    return run_sessions(client, operations);
}

void client_end(struct client *client)
{
    process_end(&client->process);
}

void client_failed(const struct client *client, const char *program, const char *said)
{
    if (!interrupted())
        fail("%s on %s: %s %s\n%s", client->workload->name, client->cluster->label, program,
             client->process.failure, said);
}

struct words initialization_command(const struct client_settings *settings,
                                    const struct cluster *cluster, enum database database)
{
    return WORDS(text_of("%s/pgbench", settings->bindir), "--initialize", "--quiet",
                 text_of("--scale=%u", settings->scale),
                 cluster_address(cluster, database_names[database]));
}
