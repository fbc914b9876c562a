#include "servers/profiles.h"

#include "experiment/measures.h"
#include "servers/callgrind.h"
#include "servers/programs.h"

#include <math.h>
#include <signal.h>

#define VALGRIND_SLOWDOWN 100
#define WINDOW_INSTRUCTIONS 2.5e7
#define STEADY_FALL 0.003 /* a window that is no cheaper than this against the last is steady */

enum {
    FIRST_OPERATIONS = 4, /* which tell how long a window should be */
    MOST_WINDOW_OPERATIONS = 256,
    MOST_WINDOWS = 24,
    COUNTED_WINDOWS =
        4 /* in one, so that what a script does only now and then weighs as it should */
};

/*
 * Entering the first of these turns counting on, and within it each of the others turns it off.
 * That leaves out what depends on the clock: waiting for the client, and reporting statistics.
 */
#define TOGGLES                                                                                    \
    "PostgresMain pq_getbyte pgstat_report_stat pgstat_assoc_relation "                            \
    "enable_timeout_after disable_timeout ProcessConfigFile"

/* The caches have the same sizes on every machine, so that counts can be compared and repeated. */
#define CACHES "--cache-sim=yes --I1=32768,8,64 --D1=32768,8,64 --LL=1048576,16,64"

/*
 * A window ends when the backend rereads its settings, where callgrind writes its counts out. It
 * heeds only one option for each pattern, so that function is named in two ways.
 */
static struct words callgrind_command(const char *folder)
{
    struct words command = WORDS("env", text_of("TMPDIR=%s", folder), "valgrind",
                                 "--tool=callgrind", "--vgdb=no", "--quiet");
    words_add_split(&command,
                    CACHES
                    " --separate-callers=6 --separate-recs=1 --zero-before=InitPostmasterChild "
                    "--dump-before=?rocessConfigFile "
                    "--callgrind-out-file=callgrind.%p",
                    " ");
    struct words functions = {0};
    words_add_split(&functions, TOGGLES, " ");
    for (size_t i = 0; i < functions.count; i++)
        words_add(&command, text_of("--toggle-collect=%s", functions.items[i]));
    return command;
}

void start_profiling(struct cluster *cluster)
{
    cluster_stop(cluster);
    cluster->wrapper = callgrind_command(cluster->folder);
    cluster->timeout *= VALGRIND_SLOWDOWN;
    cluster_start(cluster);
}

void stop_profiling(struct cluster *cluster)
{
    cluster_stop(cluster);
    exit_if_interrupted();
    cluster->wrapper = (struct words){0};
    cluster->timeout /= VALGRIND_SLOWDOWN;
}

static _Noreturn void fail_to_count(const struct cluster *cluster)
{
    fail("valgrind counted nothing in %s, whose functions it may not find", cluster->label);
}

/* Through our descriptor of the folder, whose own path may look like a pattern. */
static struct words callgrind_files(const struct cluster *cluster)
{
    return paths_matching(text_of("%s/callgrind.*", cluster_host(cluster)));
}

/* Those with any counts. */
static struct words files_since(const struct cluster *cluster, const struct words *earlier)
{
    exit_if_interrupted();
    const struct words all = callgrind_files(cluster);
    struct words paths = {0};
    for (size_t i = 0; i < all.count; i++)
        if (!words_have(earlier, all.items[i]) && callgrind_total(all.items[i]) > 0)
            words_add(&paths, all.items[i]);
    if (paths.count == 0)
        fail_to_count(cluster);
    return paths;
}

/*
 * Returns the window's file. A backend heeds SIGHUP when its next command comes, so each window
 * has begun with the last operation of the call before.
 */
static const char *run_window(struct client *client, uint64_t operations)
{
    client_take_turn(client, operations - 1);
    await_backends(client);
    const struct words earlier = callgrind_files(client->cluster);
    kill(client->backend, SIGHUP);
    client_take_turn(client, 1);
    const struct words paths = files_since(client->cluster, &earlier);
    if (paths.count > 1)
        fail("%s cannot be profiled, as it starts other backends", client->workload->name);
    return paths.items[0];
}

/* A power of two, so that a slightly different count seldom chooses another. */
static uint64_t window_length(double instructions_each)
{
    const double fitting = exp2(round(log2(WINDOW_INSTRUCTIONS / instructions_each)));
    return (uint64_t)fmin(fmax(fitting, FIRST_OPERATIONS), MOST_WINDOW_OPERATIONS);
}

/* A backend loads what it needs as it meets it, so its windows get cheaper until it has all. */
static struct profile_files profile_script(struct client *client, struct profile_window *window)
{
    run_window(client, FIRST_OPERATIONS);
    const double first = callgrind_total(run_window(client, FIRST_OPERATIONS));
    if (window->operations == 0)
        window->operations = window_length(first / FIRST_OPERATIONS);

    double earlier = INFINITY;
    for (size_t number = 1; window->warm_up_count == 0 || number <= window->warm_up_count;
         number++) {
        const double instructions = callgrind_total(run_window(client, window->operations));
        const bool is_steady = instructions > earlier * (1 - STEADY_FALL);
        if (window->warm_up_count == 0 && (is_steady || number == MOST_WINDOWS))
            window->warm_up_count = number;
        earlier = instructions;
    }
    const uint64_t counted = COUNTED_WINDOWS * window->operations;
    return (struct profile_files){WORDS(run_window(client, counted)), counted};
}

/* The first run fills the shared buffers, and pgbench -i finds nothing there that it could use. */
static struct profile_files profile_sessions(struct client *client)
{
    const struct cluster *cluster = client->cluster;
    if (client->workload->operation != OPERATION_INITIALIZATION)
        client_take_turn(client, 1);
    await_backends(client);
    const struct words earlier = callgrind_files(cluster);
    client_take_turn(client, 1);
    return (struct profile_files){files_since(cluster, &earlier), 1};
}

struct profile_files profile_workload(const struct cluster *cluster,
                                      const struct client_settings *settings,
                                      const struct server_workload *workload,
                                      struct profile_window *window)
{
    progress_show(text_of("profiling %s on %s", workload->name, cluster->label));
    struct client client;
    client_start(&client, settings, cluster, workload);
    exit_if_interrupted();
    const struct profile_files files = workload->operation == OPERATION_SCRIPT
                                           ? profile_script(&client, window)
                                           : profile_sessions(&client);
    window->all_operations = client.operations;
    client_end(&client);
    return files;
}

void imitate_profiling(const struct cluster *cluster, const struct client_settings *settings,
                       const struct server_workload *workload, struct profile_window window)
{
    struct client client;
    client_start(&client, settings, cluster, workload);
    client_take_turn(&client, window.all_operations);
    client_end(&client);
}
