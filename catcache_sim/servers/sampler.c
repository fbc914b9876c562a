/*
 * Each arm has a cluster of its own, which is started anew in every round. All arms run the same
 * transactions from the same seeds, so their tables grow alike.
 */
#include "servers/sampler.h"

#include "servers/callgrind.h"
#include "servers/profiles.h"
#include "servers/programs.h"
#include "support/random.h"

#include <stdlib.h>
#include <sys/stat.h>

#define TURN_NS 5e6
#define LONG_TURN_NS 1e9 /* of which a round has only one */

enum {
    FEWEST_SHORT_TURNS = 2,
    MOST_TURNS = 64,
    TURNS_FOR_ONE_TO_WARM_UP = 3,
    PILOT_TURNS = 5,
    FIRST_VERSION_WITH_IO_WORKERS = 18,
    PERCENT = 100
};

struct arm_state {
    struct cluster cluster;
    struct client client;
    struct turn turns; /* the sum of this round's at a workload */
    double catalog_bytes;
};

struct bench {
    const struct server_trial *trial;
    struct results *results;
    struct client_settings client_settings;
    struct arm_state *arms;
    size_t arm_count;
    size_t order[MAX_ARMS]; /* in which the arms do what is not timed, in this round */
    struct profile *profiles[MAX_WORKLOADS]; /* by arm; or NULL */
    size_t workload;
};

static struct arm_state *nth_arm(const struct bench *bench, size_t position)
{
    return &bench->arms[bench->order[position]];
}

static void end_clients(struct bench *bench)
{
    for (size_t arm = 0; arm < bench->arm_count; arm++)
        client_end(&bench->arms[arm].client);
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
    struct words settings = WORDS("fsync=off", "wal_init_zero=off", "autovacuum=off",
                                  "max_parallel_workers=0", "max_parallel_workers_per_gather=0");
    if (cluster->major_version >= FIRST_VERSION_WITH_IO_WORKERS)
        words_add(&settings, "io_method=sync");
    words_add_all(&settings, &trial->settings);
    return settings;
}

/*
 * Whether malloc gives memory back after each transaction, and faults it in again, hangs on a few
 * bytes, and is the same in every round. So it never does, unless the user has set otherwise.
 */
static struct words pinned_heap(void)
{
    static const char *const pins[][2] = {{"MALLOC_TOP_PAD_", "67108864"},
                                          {"MALLOC_TRIM_THRESHOLD_", "268435456"}};
    struct words environment = {0};
    for (size_t i = 0; i < LENGTH_OF(pins); i++) {
        const char *users = getenv(pins[i][0]);
        words_add(&environment, text_of("%s=%s", pins[i][0], users != NULL ? users : pins[i][1]));
    }
    return environment;
}

static void describe_arm(struct bench *bench, size_t arm)
{
    const struct cluster *cluster = &bench->arms[arm].cluster;
    struct arm *described = &bench->results->arms[arm];
    described->namedatalen = cluster_namedatalen(cluster);
    described->built_as = cluster->version;
    const struct words heap = pinned_heap();
    described->flags =
        as_utf8(text_of("%s %s", words_join(&cluster->settings, " "), words_join(&heap, " ")));
    if (!bench->trial->relinks)
        described->binary = text_of(
            "%.16s", run_program("sha256sum", WORDS("sh", "-c", "sha256sum <\"$0\"/postgres",
                                                    bench->trial->servers[arm].bindir)));
    PGconn *connection = cluster_connect(cluster, database_names[DATABASE_MAIN]);
    described->compiled_with = cluster_ask_text(
        cluster, connection,
        "select coalesce(substring(' ' || setting from '.* (-O\\S*)'), 'no -O flag') || ', "
        "assertions ' "
        "|| current_setting('debug_assertions') from pg_catalog.pg_config where name = 'CFLAGS'");
    bench->arms[arm].catalog_bytes =
        cluster_ask(cluster, connection,
                    "select sum(pg_catalog.pg_total_relation_size(oid)) from pg_catalog.pg_class "
                    "where relnamespace = 'pg_catalog'::regnamespace and relkind = 'r'");
    PQfinish(connection);
}

static void start_cluster(struct cluster *cluster)
{
    cluster_start(cluster);
    pin_to_timing_cpu(cluster->postmaster.pid); /* and so each backend */
}

static void prepare_arm(struct bench *bench, size_t arm)
{
    const struct server_arm *server = &bench->trial->servers[arm];
    struct cluster *cluster = &bench->arms[arm].cluster;
    *cluster = (struct cluster){.label = server->label,
                                .bindir = server->bindir,
                                .environment = pinned_heap(),
                                .timeout = bench->trial->timeout};
    progress_show(text_of("making the cluster of %s", arm_label(bench->results, arm)));
    cluster_place(cluster, arm, is_from_source(server));
    cluster->settings = all_settings(bench->trial, cluster);
    cluster_initdb(cluster, server->initdb_hint);
    start_cluster(cluster);
    exit_if_interrupted();
    fill_databases(cluster, &bench->client_settings, &bench->trial->contents);
    describe_arm(bench, arm);
    bench->order[arm] = arm;
}

static void add_profile(struct bench *bench, size_t workload, size_t arm,
                        const struct profile_files *files)
{
    const char *kept = text_of("%s/callgrind.out.%s.%s", bench->trial->profile_folder,
                               name_for_file(bench->trial->workloads[workload].name, workload),
                               name_for_file(bench->results->arms[arm].label, arm));
    for (size_t i = 0; i < files->paths.count; i++) {
        const char *path = files->paths.items[i];
        callgrind_add(&bench->profiles[workload][arm], path, (double)files->operations);
        run_program("keeping a profile",
                    WORDS("cp", path, i == 0 ? kept : text_of("%s.%zu", kept, i + 1)));
    }
}

/* Before any turn, while the tables are as in every other run. The control only keeps in step. */
static void profile_all(struct bench *bench)
{
    const size_t control = bench->arm_count - 1;
    const size_t workload_count = bench->results->workload_count;
    struct profile_window windows[MAX_WORKLOADS] = {{0}};
    for (size_t workload = 0; workload < workload_count; workload++)
        bench->profiles[workload] = allocate_for_good(control, sizeof(struct profile));
    for (size_t arm = 0; arm < control; arm++) {
        struct cluster *cluster = &bench->arms[arm].cluster;
        start_profiling(cluster);
        for (size_t workload = 0; workload < workload_count; workload++) {
            const struct profile_files files =
                profile_workload(cluster, &bench->client_settings,
                                 &bench->trial->workloads[workload], &windows[workload]);
            add_profile(bench, workload, arm, &files);
        }
        stop_profiling(cluster);
        start_cluster(cluster);
    }
    for (size_t workload = 0; workload < workload_count; workload++) {
        condense_profiles(bench->profiles[workload], control);
        imitate_profiling(&bench->arms[control].cluster, &bench->client_settings,
                          &bench->trial->workloads[workload], windows[workload]);
    }
}

static void start_clients(struct bench *bench, size_t workload)
{
    bench->workload = workload;
    for (size_t i = 0; i < bench->arm_count && !interrupted(); i++) {
        struct arm_state *own = nth_arm(bench, i);
        client_start(&own->client, &bench->client_settings, &own->cluster,
                     &bench->trial->workloads[workload]);
    }
}

/* Returns the wall time of the fastest. */
static double run_on_all(struct bench *bench, uint64_t operations)
{
    double least_ns = INFINITY;
    for (size_t i = 0; i < bench->arm_count; i++)
        least_ns = fmin(least_ns, client_take_turn(&nth_arm(bench, i)->client, operations).wall_ns);
    return least_ns;
}

/* Fixes the length and number of a workload's turns. */
static void pilot(struct bench *bench, size_t workload)
{
    start_clients(bench, workload);
    double operations = 1;
    double ns_each = TURN_NS;
    double spent_ns = 0;
    for (size_t turn = 0; turn < PILOT_TURNS && spent_ns < bench->trial->seconds * 1e9; turn++) {
        ns_each = run_on_all(bench, (uint64_t)operations) / operations;
        exit_if_interrupted();
        spent_ns += operations * ns_each;
        operations = ceil(TURN_NS / ns_each);
    }
    end_clients(bench);
    if (bench->results->injected > 0) /* so that each percent is whole transactions */
        operations = PERCENT * ceil(operations / PERCENT);
    const double turn_ns = operations * ns_each;
    const double fewest = turn_ns < LONG_TURN_NS ? FEWEST_SHORT_TURNS : 1;
    const struct server_workload *chosen = &bench->trial->workloads[workload];
    bench->results->workloads[workload] = (struct timed_workload){
        .name = chosen->name,
        .operation = describe_operation(chosen, bench->trial->protocol),
        .kind = WORKLOAD_SERVER,
        .operations = (uint64_t)operations,
        .turns = (uint32_t)fmin(fmax(bench->trial->seconds * 1e9 / turn_ns, fewest), MOST_TURNS),
        .repeats = 1}; /* a backend may do a chore in any turn */
}

static void prepare(void *state, struct results *results)
{
    struct bench *bench = state;
    bench->results = results;
    bench->arm_count = results->arm_count;
    bench->arms = allocate_for_good(results->arm_count, sizeof *bench->arms);
    bench->client_settings = (struct client_settings){.bindir = bench->trial->servers[0].bindir,
                                                      .protocol = bench->trial->protocol,
                                                      .scale = results->scale};
    scratch_folder(); /* first, so that it is removed last */
    push_cleanup(end_all, bench);
    for (size_t arm = 0; arm < results->arm_count; arm++)
        prepare_arm(bench, arm);
    if (bench->trial->profile_folder != NULL)
        profile_all(bench);
    for (size_t workload = 0; workload < results->workload_count; workload++)
        pilot(bench, workload);
}

static void relink_all(const struct bench *bench, const uint32_t *seeds)
{
    struct words commands[MAX_ARMS];
    for (size_t i = 0; i < bench->arm_count; i++)
        commands[i] = relink_command(nth_arm(bench, i)->cluster.bindir, seeds[bench->order[i]]);
    const char *failure = run_side_by_side(commands, bench->arm_count);
    if (failure != NULL && !interrupted())
        fail("cannot link the server again: the linker %s", failure);
    for (size_t arm = 0; arm < bench->arm_count; arm++) /* whatever the umask */
        chmod(text_of("%s/postgres", bench->arms[arm].cluster.bindir), 0755);
}

static void stop(void *state)
{
    struct bench *bench = state;
    for (size_t i = 0; i < bench->arm_count; i++)
        cluster_stop(&nth_arm(bench, i)->cluster);
}

static const char *start_round(void *state, const struct round *round)
{
    struct bench *bench = state;
    uint64_t random = round->data_seed;
    random_order(&random, bench->order, bench->arm_count);
    bench->client_settings.seed = round->data_seed;
    stop(bench);
    if (round->has_new_layouts && bench->trial->relinks && !interrupted())
        relink_all(bench, round->layout_seeds);
    for (size_t i = 0; i < bench->arm_count && !interrupted(); i++) {
        struct cluster *cluster = &nth_arm(bench, i)->cluster;
        renew_files(cluster);
        start_cluster(cluster);
        if (!interrupted())
            renew_databases(cluster, &bench->trial->contents);
    }
    return NULL;
}

static void start_workload(void *state, size_t workload)
{
    struct bench *bench = state;
    start_clients(bench, workload);
    const struct timed_workload *timed = &bench->results->workloads[workload];
    run_on_all(bench, timed->operations * (timed->turns / TURNS_FOR_ONE_TO_WARM_UP));
    for (size_t arm = 0; arm < bench->arm_count; arm++)
        bench->arms[arm].turns = (struct turn){0};
}

static double take_turn(void *state, size_t arm, size_t turn)
{
    (void)turn;
    struct bench *bench = state;
    struct arm_state *own = &bench->arms[arm];
    const double operations = (double)bench->results->workloads[bench->workload].operations;
    const double injected = is_candidate(bench->results, arm) ? bench->results->injected : 0;
    const struct turn taken =
        client_take_turn(&own->client, (uint64_t)round(operations * (1 + injected)));
    own->turns.wall_ns += taken.wall_ns;
    own->turns.usage.system_ns += taken.usage.system_ns;
    own->turns.usage.page_faults += taken.usage.page_faults;
    return fmax(taken.usage.cpu_ns / operations, 1);
}

static void take_counters(const struct bench *bench, size_t arm, struct counters *counters)
{
    const struct arm_state *own = &bench->arms[arm];
    const struct profile *profiles = bench->profiles[bench->workload];
    counters->catalog_bytes = own->catalog_bytes;
    if (profiles != NULL) {
        counters->profile = profiles[is_control(bench->results, arm) ? 0 : arm];
        counters->instructions_per_op = profile_total(&counters->profile).instructions;
    }
    if (own->client.workload->operation == OPERATION_SCRIPT)
        counters->cache_bytes = backend_cache_bytes(&own->cluster, own->client.backend);
}

static void finish_workload(void *state, struct sample *samples, struct counters *counters)
{
    struct bench *bench = state;
    const struct timed_workload *timed = &bench->results->workloads[bench->workload];
    const double operations = (double)(timed->operations * timed->turns);
    for (size_t arm = 0; arm < bench->arm_count && !interrupted(); arm++) {
        const struct turn *turns = &bench->arms[arm].turns;
        samples[arm].wall_ns_per_op = turns->wall_ns / operations;
        samples[arm].system_ns_per_op = turns->usage.system_ns / operations;
        samples[arm].page_faults_per_op = turns->usage.page_faults / operations;
        if (bench->results->rounds == 0)
            take_counters(bench, arm, &counters[arm]);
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
