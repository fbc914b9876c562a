/*
 * This is make installcheck, on a private cluster with the server's usual settings. The outcome is
 * read from the files that pg_regress leaves, since what it prints differs between versions.
 */
#include "servers/regress.h"

#include "servers/cluster.h"
#include "servers/diffs.h"
#include "servers/programs.h"

#define SLOWEST_TEST_IN_TIMEOUTS 10

/* The tests read and write files through the server, so they too run as its user. */
static void run_pg_regress(const struct cluster *cluster, struct process *process)
{
    static const char script[] =
        "mkdir -p outcome/testtablespace && cd outcome && tests=$1/../regress && "
        "exec \"$tests/pg_regress\" --bindir=\"$1\" --inputdir=\"$tests\" --dlpath=\"$tests\" "
        "--schedule=\"$tests/parallel_schedule\" --max-concurrent-tests=20 --host=\"$2\" "
        "--port=5432 --user=postgres";
    const char *host = text_of("/proc/%d/cwd/..", (int)cluster->postmaster.pid);
    cluster_run(cluster, process, WORDS("sh", "-c", script, "sh", cluster->bindir, host), NULL);
    process_finish(process, SLOWEST_TEST_IN_TIMEOUTS * cluster->timeout);
    exit_if_interrupted();
}

static void run_suite(const struct cluster *cluster, struct regression *outcome, const char *kept)
{
    struct process process;
    run_pg_regress(cluster, &process);
    const char *folder = text_of("%s/outcome", cluster_host(cluster));
    const char *diffs = text_of("%s/regression.diffs", folder);
    read_regression_diffs(outcome, diffs);

    /* With any other status it gave up, and the tests that it never ran did not pass. */
    const bool has_finished =
        outcome->failed.count > 0 ? process.exit_status == 1 : process.failure == NULL;
    if (!has_finished)
        fail("pg_regress on %s %s:\n%s", cluster->label,
             process.failure != NULL ? process.failure : "left diffs", process.output);
    outcome->passed =
        paths_matching(text_of("%s/results/*.out", folder)).count - outcome->failed.count;
    if (outcome->failed.count > 0)
        run_program("keeping the diffs", WORDS("cp", diffs, kept));
}

static void abort_cluster(void *cluster)
{
    cluster_abort(cluster);
}

static struct regression test_server(const struct server_arm *server, size_t number,
                                     struct cluster *cluster, const char *diffs_folder)
{
    tell_user("running the regression suite on %s", server->label);
    cluster_place(cluster, number, true);
    run_program("copying the tests",
                WORDS("sh", "-c", "cp -R \"$1/../regress\" \"$2/..\" && chmod -R a+rX \"$2/..\"",
                      "sh", server->bindir, cluster->bindir));
    cluster_initdb(cluster, server->initdb_hint);
    cluster_start(cluster);
    exit_if_interrupted();
    struct regression outcome = {.label = server->label,
                                 .built_as = cluster->version,
                                 .namedatalen = cluster_namedatalen(cluster)};
    run_suite(cluster, &outcome,
              text_of("%s/%s.diffs", diffs_folder, name_for_file(server->label, number)));
    cluster_abort(cluster);
    remove_folder(cluster->folder);
    return outcome;
}

struct regression_run run_regression_suites(const struct server_arm *servers, size_t count,
                                            struct words settings, double timeout,
                                            const char *diffs_folder)
{
    struct regression *outcomes = allocate_for_good(count, sizeof *outcomes);
    struct cluster *cluster = allocate_for_good(1, sizeof *cluster);
    struct words all_settings = WORDS("fsync=off");
    words_add_all(&all_settings, &settings);
    push_cleanup(abort_cluster, cluster);
    for (size_t arm = 0; arm < count; arm++) {
        *cluster = (struct cluster){.label = servers[arm].label,
                                    .bindir = servers[arm].bindir,
                                    .settings = all_settings,
                                    .timeout = timeout};
        outcomes[arm] = test_server(&servers[arm], arm, cluster, diffs_folder);
    }
    return (struct regression_run){outcomes, count};
}
