/* The servers command: chooses the arms and the workloads, and has an experiment run. */
#include "support/options/command.h"
#include "catalog/load/initdb.h"
#include "experiment/command/plan.h"
#include "input/lines.h"
#include "layout/namedatalen.h"
#include "servers/cluster.h"
#include "servers/sampler.h"
#include "support/system/home.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    FEWEST_USUAL_ROUNDS = 20,
    USUAL_LIMIT_SECONDS = 150
};

/* Of an arm's turns at a script in a round. */
#define USUAL_SECONDS 0.15
#define QUICK_SECONDS 0.03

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

/* Returns how many. */
static size_t choose_workloads(const struct arguments *arguments, struct server_workload *workloads)
{
    const struct words builtin = WORDS("select-only", "tpcb-like", "init");
    const struct words *scripts = &arguments->values[OPTION_SCRIPT];
    const struct words *named = &arguments->values[OPTION_WORKLOAD];
    if (named->count + scripts->count == 0)
        named = &builtin;
    if (named->count + scripts->count > MAX_WORKLOADS)
        fail("a comparison can have at most %d workloads", MAX_WORKLOADS);

    struct words names = {0};
    for (size_t i = 0; i < named->count; i++) {
        const char *name = builtin.items[choice_among("workload", named->items[i], builtin)];
        const bool is_init = strcmp(name, "init") == 0;
        if (is_init && has_option(arguments, OPTION_INJECT))
            fail("--inject adds transactions, and init has none; choose others with --workload");
        workloads[names.count] = (struct server_workload){
            .type = is_init ? INITIALIZATION : BUILTIN_SCRIPT, .name = name};
        words_add_once(&names, name);
    }
    for (size_t i = 0; i < scripts->count; i++) {
        const char *path = scripts->items[i];
        const char *name = as_utf8(words_have(&names, basename(path)) ? path : basename(path));
        workloads[names.count] = (struct server_workload){
            OWN_SCRIPT, name, read_whole_text(open_input(arguments, path))};
        words_add_once(&names, name);
    }
    return names.count;
}

static bool is_source(const char *path)
{
    struct stat status;
    return (stat(path, &status) == 0 && S_ISREG(status.st_mode)) ||
           access(text_of("%s/src/include", path), F_OK) == 0;
}

/* The bindir of a source is its path, until it is built. */
static struct words named_servers(const struct words *operands, struct server_arm *servers)
{
    struct words labels = {0};
    for (size_t i = 0; i < operands->count; i++) {
        char *path = text_of("%s", operands->items[i]);
        const char *label = as_utf8(strsep(&path, "="));
        if (path == NULL || *path == '\0' || *label == '\0')
            fail("give a server as LABEL=PATH, not as \"%s\"", operands->items[i]);
        if (words_have(&labels, label) || strcmp(label, "control") == 0)
            fail("the label %s is taken", label);
        if (access(path, F_OK) != 0)
            fail("cannot read %s: %s", path, strerror(errno));
        servers[i].is_ours = is_source(path);
        const struct words needed =
            i == 0 ? WORDS("postgres", "initdb", "pgbench", "psql") : WORDS("postgres", "initdb");
        for (size_t program = 0; program < needed.count && !servers[i].is_ours; program++)
            if (access(text_of("%s/%s", path, needed.items[program]), X_OK) != 0)
                fail("cannot run %s/%s: %s; give the top of a source tree, a tarball, or the "
                     "folder that "
                     "pg_config --bindir names",
                     path, needed.items[program], strerror(errno));
        servers[i].bindir = must_have(real_path(path));
        words_add(&labels, label);
    }
    if (labels.count < 2)
        fail("give two or more servers as LABEL=PATH, or --source and --namedatalen");
    return labels;
}

/* A single size is compared with 64. */
static struct words sized_servers(const struct arguments *arguments, struct server_arm *servers)
{
    const struct words *sources = &arguments->values[OPTION_SOURCE];
    if (sources->count > 1 || arguments->operands.count > 0 ||
        !has_option(arguments, OPTION_NAMEDATALEN))
        fail("--source builds one source at the sizes of --namedatalen; to compare sources, give "
             "each as LABEL=PATH, as in stock=postgres patched=postgres-patched");
    uint32_t sizes[MAX_SIZES];
    const size_t count = chosen_sizes(arguments, sizes);
    struct words labels =
        count == 1 ? WORDS(text_of("%d", DEFAULT_NAMEDATALEN)) : (struct words){0};
    for (size_t i = 0; i < count; i++)
        words_add(&labels, text_of("%u", sizes[i]));
    for (size_t i = 0; i < labels.count; i++) {
        servers[i] = (struct server_arm){
            .bindir = sources->items[0],
            .is_ours = true,
            .initdb_hint = catalog_why_initdb_fails(parse_namedatalen(labels.items[i]))};
        if (servers[i].initdb_hint != NULL)
            tell_user("initdb is likely to fail. %s", servers[i].initdb_hint);
    }
    return labels;
}

/* Returns how many. */
static size_t build_servers(const struct words *labels, bool are_sizes, struct server_arm *servers)
{
    size_t built = 0;
    for (size_t i = 0; i < labels->count; i++) {
        const char *label = labels->items[i];
        if (servers[i].is_ours)
            servers[i].bindir =
                provide_build(label, servers[i].bindir, are_sizes ? parse_namedatalen(label) : 0);
        built += servers[i].is_ours;
    }
    if (built > 0)
        prune_builds(built);
    return built;
}

static enum exit_status compare_servers(const struct arguments *arguments)
{
    gate_share(arguments); /* a mistake should show now, not after the builds */
    check_save_option(arguments);
    const uint32_t scale = chosen_scale(arguments);
    avoid_private_tmpdir();
    static struct server_arm servers[MAX_ARMS];
    static struct server_workload workloads[MAX_WORKLOADS];
    struct server_trial trial = {.servers = servers,
                                 .workloads = workloads,
                                 .setup_names = arguments->values[OPTION_SETUP],
                                 .settings = arguments->values[OPTION_SETTING],
                                 .protocol = option_text(arguments, OPTION_PROTOCOL, "simple"),
                                 .seconds = has_option(arguments, OPTION_QUICK) ? QUICK_SECONDS
                                                                                : USUAL_SECONDS,
                                 .timeout = chosen_timeout(arguments),
                                 .count_instructions = has_option(arguments, OPTION_INSTRUCTIONS)};
    choice_among("protocol", trial.protocol, WORDS("simple", "extended", "prepared"));
    for (size_t i = 0; i < trial.setup_names.count; i++)
        words_add(&trial.setup_paths, file_for_psql(arguments, trial.setup_names.items[i], i));

    if (trial.count_instructions)
        require_valgrind();

    const bool has_source = has_option(arguments, OPTION_SOURCE);
    if (!has_source && has_option(arguments, OPTION_NAMEDATALEN))
        fail("--namedatalen needs --source, since a server given as LABEL=PATH has its own size");
    const struct words labels = has_source ? sized_servers(arguments, servers)
                                           : named_servers(&arguments->operands, servers);
    struct results results =
        plan_results(arguments, labels.count + 1, choose_workloads(arguments, workloads));
    results.scale = scale;
    trial.relinks = build_servers(&labels, has_source, servers) == labels.count;
    if (!trial.relinks)
        results.fixed_layout_reason = "installed programs cannot be linked again";
    servers[labels.count] = servers[0];
    for (size_t arm = 0; arm < labels.count; arm++)
        results.arms[arm].label = labels.items[arm];
    results.arms[labels.count].label = results.arms[0].label;

    const struct sampler sampler = servers_sampler(&trial);
    const struct time_limit limit = {USUAL_LIMIT_SECONDS, FEWEST_USUAL_ROUNDS};
    return carry_out_experiment(arguments, &results, &sampler, limit, "servers");
}

const struct command servers_command = {
    .name = "servers",
    .operands = "[LABEL=PATH]... ",
    .summary = "Compare real PostgreSQL builds, by their backends' CPU time",
    .most_operands = MAX_ARMS - 2,
    .options = TAKES(SOURCE) | TAKES(NAMEDATALEN) | TAKES(SCRIPT) | TAKES(SETUP) | TAKES(SETTING) |
               TAKES(WORKLOAD) | TAKES(PROTOCOL) | TAKES(ROUNDS) | TAKES(QUICK) | TAKES(MARGIN) |
               TAKES(GATE) | TAKES(SEED) | TAKES(SCALE) | TAKES(SAVE) | TAKES(TIMEOUT) |
               TAKES(INSTRUCTIONS) | TAKES(ONE_LAYOUT) | TAKES(INJECT),
    .own_help = {[OPTION_NAMEDATALEN] =
                     "a size to build; may be repeated; the first is the baseline",
                 [OPTION_WORKLOAD] = "select-only, tpcb-like or init; may be repeated",
                 [OPTION_ROUNDS] = "paired rounds (20 to 150, as fit in 150 seconds)",
                 [OPTION_SCALE] = "pgbench's scale factor (1)",
                 [OPTION_TIMEOUT] = "a turn that takes longer has hung (60)"},
    .formats = WRITES_DOCUMENTS | WRITES(CSV) | WRITES(SVG),
    .examples = "servers --source postgresql-18.tar.bz2 --namedatalen 64,128\n"
                "servers stock=postgresql-18.tar.bz2 patched=$HOME/postgres\n"
                "servers a=old/bin b=new/bin --setup schema.sql --script mine.sql",
    .run = compare_servers,
};
