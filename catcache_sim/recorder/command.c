/*
 * The command gets the recorder through PGOPTIONS, so nothing in the server is changed. We have no
 * connection once it starts: it may copy or drop the database, or lose the server.
 */
#include "support/options/command.h"
#include "catalog/load/options.h"
#include "recorder/record.h"
#include "recorder/trace/format.h"
#include "recorder/trace/reader.h"
#include "support/system/output.h"
#include "support/system/process.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    OLDEST_VERSION = 13,
    NEWEST_VERSION = 18,
    POLL_MICROSECONDS = 20000,
    SECONDS_TO_END = 10, /* for backends whose clients have gone */
    SECONDS_IF_OUTLIVED = 1,
    CANNOT_RUN = 127
};

static PGconn *connect_as_superuser(const struct arguments *arguments)
{
    const struct database_address address = chosen_database(arguments);
    PGconn *connection = database_connect(&address);
    const int major = PQserverVersion(connection) / 10000;
    if (major < OLDEST_VERSION || major > NEWEST_VERSION)
        fail("the recorder is for PostgreSQL %d to %d, and the server is %d", OLDEST_VERSION,
             NEWEST_VERSION, major);
    const char *is_superuser = PQparameterStatus(connection, "is_superuser");
    if (is_superuser == NULL || strcmp(is_superuser, "on") != 0)
        fail("recording needs a superuser, since no one else may load a module, and %s is none. "
             "These steps record that role's sessions:%s",
             PQuser(connection), steps_for_role(connection, PQuser(connection)));
    return connection;
}

/*
 * Whoever knows its name may add a file, which gets our group. A backend lets that group read its
 * file, so others in the group are kept out by the name alone.
 */
static const char *make_drop_folder(PGconn *connection)
{
    const mode_t others_may_pass = 0711;
    const mode_t others_may_add = S_ISGID | 0733;
    uint64_t secret[2];
    if (getentropy(secret, sizeof secret) != 0)
        fail("cannot get random bytes: %s", strerror(errno));
    const char *folder = text_of("%s/%" PRIx64 "%" PRIx64, scratch_folder(), secret[0], secret[1]);
    if (chmod(scratch_folder(), others_may_pass) != 0 || mkdir(folder, 0700) != 0 ||
        chown(folder, geteuid(), getegid()) != 0 || chmod(folder, others_may_add) != 0)
        fail("cannot make %s: %s", folder, strerror(errno));
    if (ask_server(connection, "select (pg_catalog.pg_stat_file($1, true)).size", folder) != NULL)
        return folder;
    if (*PQerrorMessage(connection) != '\0')
        fail("the server cannot read %s; set TMPDIR to a folder that its user can reach",
             scratch_folder());
    fail("the server does not see %s, so it is on another machine, in a container or has a private "
         "/tmp; run record where the server runs, with a TMPDIR that both see",
         scratch_folder());
}

static const char *escaped_option(const char *setting)
{
    char *escaped = allocate_for_good(2 * strlen(setting) + 1, 1);
    for (char *end = escaped; *setting != '\0'; *end++ = *setting++)
        if (strchr(" \t\\", *setting) != NULL)
            *end++ = '\\';
    return text_of(" -c %s", escaped);
}

static void set_environment(PGconn *connection, uint32_t most_events, const char *module,
                            const char *drop_folder)
{
    const char *options = getenv("PGOPTIONS");
    struct words settings = settings_to_load(connection, module);
    words_add(&settings, text_of("catcache_recorder.directory=%s", drop_folder));
    words_add(&settings, text_of("catcache_recorder.max_events=%u", most_events));
    words_add(&settings, "catcache_recorder.shorthand=on");
    if (options == NULL)
        options = "";
    for (size_t i = 0; i < settings.count; i++)
        options = text_of("%s%s", options, escaped_option(settings.items[i]));
    setenv("PGOPTIONS", options, 1);
    setenv("PGHOST", PQhost(connection), 1);
    setenv("PGPORT", PQport(connection), 1);
    setenv("PGUSER", PQuser(connection), 1);
    setenv("PGDATABASE", PQdb(connection), 1);
}

/* It keeps our terminal. A signal that was sent to us alone is passed on. */
static int run_command(const struct words *command)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1); /* what it leaves running becomes our child */
    const pid_t pid = fork();
    if (pid < 0)
        fail("cannot start %s: %s", command->items[0], strerror(errno));
    if (pid == 0) {
        signal(SIGPIPE, SIG_DFL);
        signal(SIGXFSZ, SIG_DFL);
        execvp(command->items[0], (char *const *)command->items);
        tell_user("cannot run %s: %s", command->items[0], strerror(errno));
        _exit(CANNOT_RUN);
    }
    int status = 0;
    bool has_told = false;
    for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) != pid && ended >= 0;) {
        if (interrupted() && !has_told)
            has_told = kill(pid, interrupted()) == 0;
        if (ended == 0)
            usleep(POLL_MICROSECONDS);
    }
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

static bool command_is_outlived(void)
{
    pid_t ended;
    while ((ended = waitpid(-1, NULL, WNOHANG)) > 0)
        continue;
    return ended == 0;
}

/* A session loads its modules again for each parallel worker, and a client at each login. */
static void keep_what_is_needed(struct collection collection, const char *drop_folder,
                                const char *module)
{
    if (collection.not_taken > 0) {
        keep_scratch_folder();
        tell_user(
            "%s could not be copied. They are kept in %s, in a shorthand that the manual's page "
            "on recording explains.",
            counted_text(collection.not_taken, "trace"), drop_folder);
    } else if (*module == '/' && (collection.running > 0 || command_is_outlived())) {
        keep_scratch_folder();
        remove_folder(drop_folder);
        tell_user(
            "sessions or programs that the command started still run. They need the recorder in "
            "%s, which you can remove when they have ended.",
            scratch_folder());
    }
}

static bool is_replication_client(const struct words *command)
{
    const struct words clients = WORDS("pg_recvlogical", "pg_receivewal", "pg_basebackup");
    for (size_t i = 0; i < command->count; i++)
        if (words_have(&clients, basename(command->items[i])))
            return true;
    return false;
}

/* The server turns away a role that is no superuser, so a command that succeeded had none. */
static void explain_lack_of_traces(const struct words *command, int status, const char *steps)
{
    const char *walsender = "a replication connection (a walsender) cannot be recorded";
    if (is_replication_client(command))
        tell_user("%s, since it loads no session's libraries", walsender);
    else if (status == 0)
        tell_user("the command made no connection that could be recorded: %s. These steps record a "
                  "client that ignores PGOPTIONS:%s",
                  walsender, steps);
    else
        tell_user(
            "only a superuser may load a module, so the server refuses any other role under "
            "record (\"permission denied to set parameter\"). These steps record such a role, "
            "or a client that ignores PGOPTIONS:%s",
            steps);
}

/* A folder is one recording to every command that reads it. */
static void require_no_traces_in(const char *folder)
{
    const size_t count = traces_in_folder(folder).count;
    if (count > 0)
        fail("%s already holds %s, and the two recordings would be taken for one. Give -o a new "
             "folder, or empty this one.",
             folder, counted_text(count, "trace"));
}

static enum exit_status record(const struct arguments *arguments)
{
    const char *folder = option_text(arguments, OPTION_OUTPUT, NULL);
    if (folder == NULL)
        fail("give the folder for the traces with -o");
    require_no_traces_in(folder);
    const uint32_t most_events =
        option_whole(arguments, OPTION_MAX_EVENTS, 1, TRACE_MOST_EVENTS, TRACE_MOST_EVENTS);
    PGconn *connection = connect_as_superuser(arguments);
    const char *drop_folder = make_drop_folder(connection);
    const char *module = provide_recorder(connection);
    const char *steps = steps_for_role(connection, "ROLE");
    set_environment(connection, most_events, module, drop_folder);
    PQfinish(connection);
    if (mkdir(folder, 0700) != 0 && errno != EEXIST)
        fail("cannot make %s: %s", folder, strerror(errno));
    output_check(text_of("%s/first.trace", folder));
    exit_if_interrupted();

    const int status = run_command(&arguments->operands);
    const struct collection collection = collect_traces(
        drop_folder, folder, command_is_outlived() ? SECONDS_IF_OUTLIVED : SECONDS_TO_END);
    keep_what_is_needed(collection, drop_folder, module);

    if (status < CANNOT_RUN && !interrupted()) {
        if (collection.traces + collection.not_taken == 0)
            explain_lack_of_traces(&arguments->operands, status, steps);
        else if (status != 0)
            tell_user(
                "if a role that is no superuser was refused, record --username ROLE prints the "
                "steps for it");
    }
    if (collection.traces > 0)
        tell_user(
            "%s in %s. They hold the names and values that were looked up, so only you can read "
            "them.",
            counted_text(collection.traces, "trace"), folder);
    else if (collection.not_taken == 0)
        tell_user("nothing was recorded");
    exit_if_interrupted();
    if (status != 0)
        exit(status);
    return collection.traces > 0 && collection.not_taken == 0 ? EXIT_CLEAN : EXIT_TROUBLE;
}

const struct command record_command = {
    .name = "record",
    .operands = "-o DIR -- COMMAND [ARG]... ",
    .summary = "Run a command, and record the catalog caches of its backends",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .options = TAKES_A_DATABASE | TAKES(MAX_EVENTS),
    .formats = WRITES(TEXT),
    .writes_folder = true,
    .examples = "record -o traces --dbname shop -- pgbench -f mine.sql -t 100 shop",
    .run = record,
};
