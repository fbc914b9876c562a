/*
 * Two backends run a script, one for twice as long, so that starting and ending cancel out. What
 * depends on the clock is left out: waiting for the client, and reporting statistics.
 */
#include "servers/cluster.h"

#include "experiment/results.h"
#include "support/system/home.h"

#include <stdlib.h>
#include <string.h>

#define COUNTED_TRANSACTIONS UINT64_C(100)
#define VALGRIND_SLOWDOWN 50

/* Entering the first of these turns counting on, and within it each of the others turns it off. */
#define TOGGLES                                                                                    \
    "PostgresMain pq_getbyte pgstat_report_stat pgstat_assoc_relation "                            \
    "enable_timeout_after disable_timeout"

static struct words callgrind_command(const char *folder)
{
    struct words command =
        WORDS("env", text_of("TMPDIR=%s", folder), "valgrind", "--tool=callgrind", "--vgdb=no",
              "--quiet", "--callgrind-out-file=callgrind.%p");
    struct words functions = {0};
    words_add_split(&functions, TOGGLES, " ");
    for (size_t i = 0; i < functions.count; i++)
        words_add(&command, text_of("--toggle-collect=%s", functions.items[i]));
    return command;
}

static pid_t run_backend(const struct cluster *cluster, const struct pgbench *pgbench,
                         const char *script, uint64_t transactions)
{
    struct client client;
    client_start(&client, cluster, pgbench, script);
    exit_if_interrupted();
    client_take_turn(&client, transactions);
    process_end(&client.process);
    exit_if_interrupted();
    return client.backend;
}

static double instructions_of(const struct cluster *cluster, pid_t backend)
{
    const char *path = text_of("%s/callgrind.%d", cluster->folder, (int)backend);
    const char *count = run_program(text_of("reading valgrind's count for %s", cluster->label),
                                    WORDS("sed", "-n", "s/^totals: //p", path));
    if (!(strtod(count, NULL) > 0))
        fail("valgrind counted nothing in %s, whose functions it may not find", cluster->label);
    return strtod(count, NULL);
}

void count_server_instructions(struct cluster *cluster, struct pgbench pgbench,
                               const char *const *scripts, size_t count, double *instructions)
{
    progress_show(text_of("counting the instructions of %s", cluster->label));
    const double usual_timeout = cluster->timeout;
    cluster_stop(cluster);
    cluster->wrapper = callgrind_command(cluster->folder);
    cluster->timeout *= VALGRIND_SLOWDOWN;
    cluster_start(cluster);
    pgbench.workload = "counting instructions";
    pid_t once[MAX_WORKLOADS];
    pid_t twice[MAX_WORKLOADS];
    for (size_t i = 0; i < count; i++) {
        if (scripts[i] == NULL)
            continue;
        run_backend(cluster, &pgbench, scripts[i],
                    2 * COUNTED_TRANSACTIONS); /* fills the buffers */
        once[i] = run_backend(cluster, &pgbench, scripts[i], COUNTED_TRANSACTIONS);
        twice[i] = run_backend(cluster, &pgbench, scripts[i], 2 * COUNTED_TRANSACTIONS);
    }
    cluster_stop(cluster);
    exit_if_interrupted();
    for (size_t i = 0; i < count; i++)
        if (scripts[i] != NULL)
            instructions[i] =
                (instructions_of(cluster, twice[i]) - instructions_of(cluster, once[i])) /
                COUNTED_TRANSACTIONS;
    cluster->wrapper = (struct words){0};
    cluster->timeout = usual_timeout;
    cluster_start(cluster);
}
