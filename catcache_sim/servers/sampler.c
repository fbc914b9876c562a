/*
 * Each arm has a cluster of its own, which is started anew in every round. All arms run the same
 * transactions from the same seeds, so their tables grow alike.
 */
#include "servers/sampler.h"

#include "servers/cluster.h"
#include "support/fail.h"

#include <string.h>
#include <sys/stat.h>

#define TURN_NS 5e6

enum {
    FEWEST_TURNS = 3,
    MOST_TURNS = 64,
    TURNS_FOR_ONE_TO_WARM_UP = FEWEST_TURNS,
    PILOT_TURNS = 5,
    FIRST_VERSION_WITH_IO_WORKERS = 18,
    PERCENT = 100
};

struct arm_state {
    struct cluster cluster;
    struct client client;
    double wall_ns; /* of this round's turns at a workload */
    double catalog_bytes;
    double instructions[MAX_WORKLOADS];
};

struct bench {
    const struct server_trial *trial;
    struct results *results;
    struct pgbench pgbench;
    const char *scripts[MAX_WORKLOADS];
    struct arm_state *arms;
    size_t arm_count;
    size_t workload;
};

static void end_clients(struct bench *bench)
{
    for (size_t arm = 0; arm < bench->arm_count; arm++)
        process_end(&bench->arms[arm].client.process);
}

static void end_all(void *state)
{
    struct bench *bench = state;
    end_clients(bench);
    for (size_t arm = 0; arm < bench->arm_count; arm++)
        cluster_abort(&bench->arms[arm].cluster);
}

/* Work in other processes would escape the timing, and waiting for a disk only takes longer. */
static struct words all_settings(const struct server_trial *trial, const struct cluster *cluster)
{
    struct words settings = WORDS("fsync=off", "autovacuum=off", "max_parallel_workers=0",
                                  "max_parallel_workers_per_gather=0");
    if (cluster->major_version >= FIRST_VERSION_WITH_IO_WORKERS)
        words_add(&settings, "io_method=sync");
    words_add_all(&settings, &trial->settings);
    return settings;
}

static void fill_database(const struct bench *bench, const struct cluster *cluster)
{
    const char *doing = text_of("pgbench --initialize on %s", cluster->label);
    PGconn *connection = cluster_connect(cluster, "postgres");
    cluster_ask(cluster, connection, "create database " INITIALIZED_DATABASE);
    PQfinish(connection);
    run_program(doing, initialization_command(cluster, &bench->pgbench, "postgres"));
    run_program(doing, initialization_command(cluster, &bench->pgbench, INITIALIZED_DATABASE));

    const struct server_trial *trial = bench->trial;
    for (size_t i = 0; i < trial->setup_names.count; i++)
        run_program(text_of("%s on %s", trial->setup_names.items[i], cluster->label),
                    WORDS("env", "PGOPTIONS=-c client_min_messages=error", "PGCLIENTENCODING=UTF8",
                          text_of("%s/psql", trial->servers[0].bindir), "--no-psqlrc", "--quiet",
                          "--output=/dev/null", "--set=ON_ERROR_STOP=1", "--file",
                          trial->setup_paths.items[i], cluster_address(cluster, "postgres")));
}

static void prepare_arm(struct bench *bench, size_t arm)
{
    const struct server_arm *server = &bench->trial->servers[arm];
    struct arm *described = &bench->results->arms[arm];
    struct cluster *cluster = &bench->arms[arm].cluster;
    *cluster = (struct cluster){
        .label = described->label, .bindir = server->bindir, .timeout = bench->trial->timeout};
    progress_show(text_of("making the cluster of %s", arm_label(bench->results, arm)));
    cluster_place(cluster, arm, server->is_ours);
    cluster->settings = all_settings(bench->trial, cluster);
    const char *failure = cluster_initdb(cluster);
    if (failure != NULL) {
        fail("initdb of %s failed:\n%s%s", cluster->label, failure,
             server->initdb_hint != NULL ? text_of("\n%s", server->initdb_hint) : "");
    }
    cluster_start(cluster);
    exit_if_interrupted();
    fill_database(bench, cluster);

    PGconn *connection = cluster_connect(cluster, "postgres");
    described->namedatalen =
        (uint32_t)cluster_ask(cluster, connection, "show max_identifier_length") + 1;
    described->built_as = cluster->version;
    described->flags = as_utf8(words_join(&cluster->settings, " "));
    described->compiled_with = cluster_ask_text(
        cluster, connection,
        "select coalesce(substring(' ' || setting from '.* (-O\\S*)'), 'no -O flag') || ', "
        "assertions ' "
        "|| current_setting('debug_assertions') from pg_catalog.pg_config where name = 'CFLAGS'");
    if (!bench->trial->relinks)
        described->binary = text_of(
            "%.16s", run_program("sha256sum",
                                 WORDS("sh", "-c", "sha256sum <\"$0\"/postgres", server->bindir)));
    bench->arms[arm].catalog_bytes =
        cluster_ask(cluster, connection,
                    "select sum(pg_catalog.pg_total_relation_size(oid)) from pg_catalog.pg_class "
                    "where relnamespace = 'pg_catalog'::regnamespace and relkind = 'r'");
    PQfinish(connection);
}

static bool is_scripted(const struct bench *bench)
{
    return bench->trial->workloads[bench->workload].type != INITIALIZATION;
}

static void start_clients(struct bench *bench, size_t workload)
{
    bench->workload = workload;
    bench->pgbench.workload = bench->trial->workloads[workload].name;
    for (size_t arm = 0; arm < bench->arm_count && is_scripted(bench) && !interrupted(); arm++)
        client_start(&bench->arms[arm].client, &bench->arms[arm].cluster, &bench->pgbench,
                     bench->scripts[workload]);
}

/* Returns the wall time of the fastest. */
static double run_on_all(struct bench *bench, uint64_t transactions)
{
    double least_ns = INFINITY;
    for (size_t arm = 0; arm < bench->arm_count && !interrupted(); arm++) {
        const struct turn_time time = client_take_turn(&bench->arms[arm].client, transactions);
        if (time.cpu_ns == 0 && !interrupted())
            fail("%s gives the server no work to time", bench->pgbench.workload);
        least_ns = fmin(least_ns, time.wall_ns);
    }
    return least_ns;
}

static void write_script(struct bench *bench, size_t workload)
{
    const struct server_workload *chosen = &bench->trial->workloads[workload];
    const char *script = chosen->script;
    if (chosen->type == BUILTIN_SCRIPT)
        script = run_program("pgbench --show-script",
                             WORDS(bench->pgbench.program, "--show-script", chosen->name));
    bench->scripts[workload] =
        scratch_file(text_of("script-%zu", workload), script_with_turns(script));
}

/* Before any turn, while the tables are as in every other run. */
static void count_all_instructions(struct bench *bench)
{
    const size_t control = bench->arm_count - 1;
    for (size_t arm = 0; arm < control; arm++)
        count_server_instructions(&bench->arms[arm].cluster, bench->pgbench, bench->scripts,
                                  bench->results->workload_count, bench->arms[arm].instructions);
    memcpy(bench->arms[control].instructions, bench->arms[0].instructions,
           sizeof bench->arms[0].instructions);
}

/* Fixes the length and number of a script's turns. */
static void pilot(struct bench *bench, size_t workload)
{
    start_clients(bench, workload);
    double transactions = 1;
    double ns_each = TURN_NS;
    for (size_t turn = 0; turn < PILOT_TURNS; turn++) {
        ns_each = run_on_all(bench, (uint64_t)transactions) / transactions;
        exit_if_interrupted();
        transactions = ceil(TURN_NS / ns_each);
    }
    end_clients(bench);
    if (bench->results->injected > 0) /* so that each percent is whole transactions */
        transactions = PERCENT * ceil(transactions / PERCENT);
    const double turns = bench->trial->seconds * 1e9 / (transactions * ns_each);
    bench->results->workloads[workload].operations = (uint64_t)transactions;
    bench->results->workloads[workload].turns =
        (uint32_t)fmin(fmax(turns, FEWEST_TURNS), MOST_TURNS);
    bench->results->workloads[workload].repeats = 1; /* a backend may do a chore in any turn */
}

static void prepare(void *state, struct results *results)
{
    struct bench *bench = state;
    forget_postgres_environment();
    bench->results = results;
    bench->arm_count = results->arm_count;
    bench->arms = allocate_for_good(results->arm_count, sizeof *bench->arms);
    bench->pgbench =
        (struct pgbench){.program = text_of("%s/pgbench", bench->trial->servers[0].bindir),
                         .protocol = bench->trial->protocol,
                         .scale = results->scale};
    scratch_folder(); /* first, so that it is removed last */
    push_cleanup(end_all, bench);
    for (size_t arm = 0; arm < results->arm_count; arm++)
        prepare_arm(bench, arm);
    for (size_t workload = 0; workload < results->workload_count; workload++) {
        struct timed_workload *timed = &results->workloads[workload];
        *timed = (struct timed_workload){.name = bench->trial->workloads[workload].name,
                                         .operation = "one run of pgbench -i",
                                         .kind = WORKLOAD_SERVER,
                                         .operations = 1,
                                         .turns = FEWEST_TURNS,
                                         .repeats = FEWEST_TURNS};
        if (bench->trial->workloads[workload].type != INITIALIZATION) {
            timed->operation =
                text_of("one run of the script, in the %s protocol", bench->trial->protocol);
            write_script(bench, workload);
        }
    }
    if (bench->trial->count_instructions)
        count_all_instructions(bench);
    for (size_t workload = 0; workload < results->workload_count; workload++)
        if (bench->scripts[workload] != NULL)
            pilot(bench, workload);
}

static void relink_all(const struct bench *bench, const uint32_t *seeds)
{
    struct words commands[MAX_ARMS];
    for (size_t arm = 0; arm < bench->arm_count; arm++)
        commands[arm] = relink_command(bench->arms[arm].cluster.bindir, seeds[arm]);
    const char *failure = run_side_by_side(commands, bench->arm_count);
    if (failure != NULL && !interrupted())
        fail("cannot link the server again: the linker %s", failure);
    for (size_t arm = 0; arm < bench->arm_count; arm++) /* whatever the umask */
        chmod(text_of("%s/postgres", bench->arms[arm].cluster.bindir), 0755);
}

static void stop(void *state)
{
    struct bench *bench = state;
    for (size_t arm = 0; arm < bench->arm_count; arm++)
        cluster_stop(&bench->arms[arm].cluster);
}

static const char *start_round(void *state, const struct round *round)
{
    struct bench *bench = state;
    bench->pgbench.seed = round->data_seed;
    stop(bench);
    if (round->has_new_layouts && bench->trial->relinks && !interrupted())
        relink_all(bench, round->layout_seeds);
    for (size_t arm = 0; arm < bench->arm_count && !interrupted(); arm++)
        cluster_start(&bench->arms[arm].cluster);
    return NULL;
}

static void start_workload(void *state, size_t workload)
{
    struct bench *bench = state;
    start_clients(bench, workload);
    const struct timed_workload *timed = &bench->results->workloads[workload];
    if (is_scripted(bench))
        run_on_all(bench, timed->operations * (timed->turns / TURNS_FOR_ONE_TO_WARM_UP));
}

static double take_turn(void *state, size_t arm, size_t turn)
{
    struct bench *bench = state;
    struct arm_state *own = &bench->arms[arm];
    const double operations = (double)bench->results->workloads[bench->workload].operations;
    const double injected = is_candidate(bench->results, arm) ? bench->results->injected : 0;
    const struct turn_time time =
        is_scripted(bench)
            ? client_take_turn(&own->client, (uint64_t)round(operations * (1 + injected)))
            : time_initialization(&own->cluster, &bench->pgbench);
    own->wall_ns = (turn > 0 ? own->wall_ns : 0) + time.wall_ns;
    return fmax(time.cpu_ns / operations, 1);
}

static void finish_workload(void *state, struct sample *samples, struct counters *counters)
{
    struct bench *bench = state;
    const struct timed_workload *timed = &bench->results->workloads[bench->workload];
    for (size_t arm = 0; arm < bench->arm_count && !interrupted(); arm++) {
        struct arm_state *own = &bench->arms[arm];
        samples[arm].wall_ns_per_op = own->wall_ns / (double)(timed->operations * timed->turns);
        counters[arm].catalog_bytes = own->catalog_bytes;
        if (own->instructions[bench->workload] > 0)
            counters[arm].instructions_per_op = own->instructions[bench->workload];
        if (bench->results->rounds == 0 && is_scripted(bench))
            counters[arm].cache_bytes = backend_cache_bytes(&own->cluster, own->client.backend);
    }
    end_clients(bench);
}

struct sampler servers_sampler(const struct server_trial *trial)
{
    struct bench *bench = allocate_for_good(1, sizeof *bench);
    bench->trial = trial;
    return (struct sampler){bench,     prepare,         start_round, start_workload,
                            take_turn, finish_workload, stop};
}
