/* The servers command: reads its options, and has the servers timed or tested. */
#include "support/options/command.h"
#include "experiment/command/plan.h"
#include "input/lines.h"
#include "servers/programs.h"
#include "servers/regress.h"
#include "servers/sampler.h"
#include "support/system/home.h"

#include <string.h>
#include <sys/stat.h>

enum {
    FEWEST_USUAL_ROUNDS = 20,
    FEW_WORKLOADS = 3,
    SECONDS_FOR_FEW = 150,
    SECONDS_FOR_MANY = 300
};

/* Of an arm's turns at a workload in a round. */
#define USUAL_SECONDS 0.15
#define QUICK_SECONDS 0.03

/* Those that --regress has no use for. */
#define TIMING_OPTIONS                                                                             \
    (TAKES(SCRIPT) | TAKES(SETUP) | TAKES(WORKLOAD) | TAKES(PROTOCOL) | TAKES(ROUNDS) |            \
     TAKES(QUICK) | TAKES(MARGIN) | TAKES(GATE) | TAKES(SEED) | TAKES(SCALE) | TAKES(STATS) |      \
     TAKES(INSTRUCTIONS) | TAKES(ONE_LAYOUT) | TAKES(INJECT))

/* psql gets the file itself if it can read that, so that \ir finds the files beside it. */
static const char *file_for_psql(const struct arguments *arguments, const char *path, size_t number)
{
    const char *decoded = read_whole_text(open_input(arguments, path));
    struct stat status;
    const char *bytes =
        stat(path, &status) == 0 && S_ISREG(status.st_mode) ? read_small_file(path) : NULL;
    const bool is_plain_text = bytes != NULL && strlen(bytes) == (size_t)status.st_size;
    return is_plain_text ? path : scratch_file(text_of("setup-%zu", number), decoded);
}

static struct contents choose_contents(const struct arguments *arguments,
                                       const struct server_workload *workloads, size_t count)
{
    struct contents contents = {.setup_names = arguments->values[OPTION_SETUP]};
    for (size_t i = 0; i < contents.setup_names.count; i++)
        words_add(&contents.setup_paths,
                  file_for_psql(arguments, contents.setup_names.items[i], i));
    for (size_t i = 0; i < count; i++)
        contents.has_database[workloads[i].database] = true;
    return contents;
}

/*
 * Moves the files that a run made in the scratch folder to one beside its saved results, in place
 * of those that an earlier run left there.
 */
static void keep_files(const char *made_in, const char *pattern, const char *folder,
                       const char *what)
{
    static const char script[] = "mkdir -p -- \"$3\" && cd -- \"$3\" && rm -f -- $2 && "
                                 "find \"$1\" -type f -exec cp -t . {} +";
    run_program(text_of("keeping the %s in %s", what, folder),
                WORDS("sh", "-c", script, "sh", made_in, pattern, folder));
    tell_user("the %s are in %s", what, folder);
}

static const char *new_scratch_folder(const char *name)
{
    const char *folder = text_of("%s/%s", scratch_folder(), name);
    mkdir(folder, 0700);
    return folder;
}

static enum exit_status time_servers(const struct arguments *arguments)
{
    gate_share(arguments); /* a mistake should show now, not after the builds */
    const uint32_t scale = chosen_scale(arguments);
    static struct server_arm servers[MAX_ARMS];
    static struct server_workload workloads[MAX_WORKLOADS];
    const size_t workload_count = choose_server_workloads(arguments, workloads);
    const size_t count = choose_servers(arguments, servers);
    struct server_trial trial = {.servers = servers,
                                 .workloads = workloads,
                                 .contents = choose_contents(arguments, workloads, workload_count),
                                 .settings = arguments->values[OPTION_SETTING],
                                 .protocol = option_text(arguments, OPTION_PROTOCOL, "simple"),
                                 .seconds = has_option(arguments, OPTION_QUICK) ? QUICK_SECONDS
                                                                                : USUAL_SECONDS,
                                 .timeout = chosen_timeout(arguments),
                                 .relinks = are_all_from_source(servers, count)};
    choice_among("protocol", trial.protocol, WORDS("simple", "extended", "prepared"));
    if (has_option(arguments, OPTION_INSTRUCTIONS)) {
        require_valgrind();
        trial.profile_folder = new_scratch_folder("profiles");
    }

    struct results results = plan_results(arguments, count + 1, workload_count);
    results.scale = scale;
    if (!trial.relinks)
        results.fixed_layout_reason = "installed programs cannot be linked again";
    build_servers(servers, count);
    servers[count] = servers[0];
    for (size_t arm = 0; arm <= count; arm++)
        results.arms[arm].label = servers[arm].label;

    const struct sampler sampler = servers_sampler(&trial);
    const struct time_limit limit = {
        workload_count > FEW_WORKLOADS ? SECONDS_FOR_MANY : SECONDS_FOR_FEW, FEWEST_USUAL_ROUNDS};
    const char *path = path_for_results(arguments, "servers");
    const enum exit_status status =
        carry_out_experiment(arguments, &results, &sampler, limit, path);
    if (trial.profile_folder != NULL && !interrupted())
        keep_files(trial.profile_folder, "callgrind.out.*",
                   folder_beside_results(path, "servers", "profiles"), "profiles");
    return status;
}

static void refuse_timing_options(const struct arguments *arguments)
{
    for (enum option_id option = 0; option < OPTION_COUNT; option++)
        if (has_option(arguments, option) && (TIMING_OPTIONS >> option & 1) != 0)
            fail("--regress times nothing, so it cannot use --%s", option_table[option].name);
    if (arguments->command.count > 0 || arguments->format == FORMAT_SVG)
        fail("--regress times nothing, so it takes no command and draws no plot");
}

static enum exit_status test_servers(const struct arguments *arguments)
{
    refuse_timing_options(arguments);
    const double timeout = chosen_timeout(arguments);
    static struct server_arm servers[MAX_ARMS];
    const size_t count = choose_servers(arguments, servers);
    if (!are_all_from_source(servers, count))
        fail("--regress needs every server as a source, since installed programs have no tests");
    build_servers(servers, count);

    const char *diffs = new_scratch_folder("diffs");
    const struct regression_run run =
        run_regression_suites(servers, count, arguments->values[OPTION_SETTING], timeout, diffs);
    const char *path = path_for_results(arguments, "regress");
    const enum exit_status status = save_and_report_regressions(arguments, &run, path);
    keep_files(diffs, "*.diffs", folder_beside_results(path, "regress", "diffs"), "diffs");
    return status;
}

static enum exit_status compare_servers(const struct arguments *arguments)
{
    check_save_option(arguments);
    avoid_private_tmpdir();
    forget_postgres_environment();
    return has_option(arguments, OPTION_REGRESS) ? test_servers(arguments)
                                                 : time_servers(arguments);
}

const struct command servers_command = {
    .name = "servers",
    .operands = "[SERVER]... [-- COMMAND...] ",
    .summary = "Compare real PostgreSQL builds, by their backends' CPU time",
    .most_operands = MAX_ARMS - 2,
    .takes_command = true,
    .options = TAKES(SOURCE) | TAKES(NAMEDATALEN) | TAKES(REGRESS) | TAKES(SETTING) | TAKES(SAVE) |
               TAKES(TIMEOUT) | TIMING_OPTIONS,
    .own_help = {[OPTION_SOURCE] = "a tree or tarball; each SERVER is then SIZE[+PATCH]...",
                 [OPTION_NAMEDATALEN] = "with --source, the same as a SERVER of this size",
                 [OPTION_WORKLOAD] = "a shipped one, such as orm or ddl; may be repeated",
                 [OPTION_ROUNDS] = "paired rounds (20 to 150, as fit in a few minutes)",
                 [OPTION_QUICK] = "few short rounds, for a first look",
                 [OPTION_SCALE] = "pgbench's scale factor (1)",
                 [OPTION_STATS] = "also show wall time",
                 [OPTION_INSTRUCTIONS] = "also find where the difference lies, with valgrind",
                 [OPTION_TIMEOUT] = "a turn that takes longer has hung (60)"},
    .formats = WRITES_DOCUMENTS | WRITES(CSV) | WRITES(SVG),
    .examples = "servers --source postgres 64 256 256+my.patch --instructions\n"
                "servers --source postgresql-18.tar.bz2 64 256 --regress\n"
                "servers stock=postgresql-18.tar.bz2 patched=$HOME/postgres\n"
                "servers a=old/bin b=new/bin --setup schema.sql -- pg_dump -s",
    .run = compare_servers,
};
