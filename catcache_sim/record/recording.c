/*
 * The command gets the recorder through PGOPTIONS, so nothing in the server is changed. Backends
 * write into a folder of ours whose name only they know. Their files are private to the server's
 * user, so we fetch them through the connection.
 */
#include "record/recording.h"

#include "record/fetch.h"
#include "record/module.h"
#include "support/system/interrupt.h"
#include "support/system/output.h"
#include "support/system/process.h"

#include <errno.h>
#include <glob.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    OLDEST_VERSION = 13,
    NEWEST_VERSION = 18,
    POLL_MICROSECONDS = 20000,
    MOST_POLLS = 500,
    CANNOT_RUN = 127
};

static PGconn *connect_as_superuser(const struct connection_options *server)
{
    struct problem problem;
    PGconn *connection = connect_to(server, &problem);
    if (connection == NULL)
        fail("%s", problem.text);
    const int major = PQserverVersion(connection) / 10000;
    if (major < OLDEST_VERSION || major > NEWEST_VERSION)
        fail("the recorder is for PostgreSQL %d to %d, and the server is %d", OLDEST_VERSION,
             NEWEST_VERSION, major);
    const char *is_superuser = PQparameterStatus(connection, "is_superuser");
    if (is_superuser == NULL || strcmp(is_superuser, "on") != 0)
        fail("recording needs a superuser, for this connection and for the command's, and %s is "
             "none",
             PQuser(connection));
    return connection;
}

static const char *make_drop_folder(PGconn *connection)
{
    const mode_t others_may_pass = 0711;
    const mode_t others_may_add = 0733;
    char *folder = text("%s/traces-XXXXXX", scratch_folder());
    if (chmod(scratch_folder(), others_may_pass) != 0 || mkdtemp(folder) == NULL ||
        chmod(folder, others_may_add) != 0)
        fail("cannot make %s: %s", folder, strerror(errno));
    if (ask(connection, "select (pg_catalog.pg_stat_file($1, true)).size", folder) != NULL)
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
    return text(" -c %s", escaped);
}

static void set_environment(const struct recording *recording, PGconn *connection,
                            const char *module, const char *drop_folder)
{
    const char *options = getenv("PGOPTIONS");
    const char *preloaded = ask(connection, "show session_preload_libraries", NULL);
    const bool has_others = preloaded != NULL && *preloaded != '\0';
    setenv("PGOPTIONS",
           text("%s%s%s%s -c catcache_recorder.shorthand=on", options != NULL ? options : "",
                escaped_option(text("session_preload_libraries=%s%s\"%s\"",
                                    has_others ? preloaded : "", has_others ? "," : "", module)),
                escaped_option(text("catcache_recorder.directory=%s", drop_folder)),
                escaped_option(text("catcache_recorder.max_events=%u", recording->most_events))),
           1);
    setenv("PGHOST", PQhost(connection), 1);
    setenv("PGPORT", PQport(connection), 1);
    setenv("PGUSER", PQuser(connection), 1);
    setenv("PGDATABASE", PQdb(connection), 1);
}

/* It keeps our terminal. A signal that was sent to us alone is passed on. */
static int run_command(const struct words *command)
{
    const pid_t pid = fork();
    if (pid < 0)
        fail("cannot start %s: %s", command->items[0], strerror(errno));
    if (pid == 0) {
        signal(SIGPIPE, SIG_DFL);
        signal(SIGXFSZ, SIG_DFL);
        execvp(command->items[0], (char *const *)command->items);
        warn("cannot run %s: %s", command->items[0], strerror(errno));
        _exit(CANNOT_RUN);
    }
    int status = 0;
    for (bool has_told = false; waitpid(pid, &status, WNOHANG) == 0; usleep(POLL_MICROSECONDS)) {
        if (interrupted() && !has_told)
            has_told = kill(pid, interrupted()) == 0;
    }
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

/* A backend writes the end of its trace after its client has gone. The name ends in its pid. */
static void await_backend(PGconn *connection, const char *path, size_t *polls)
{
    const char *pid = text("%ld", strtol(strrchr(path, '-') + 1, NULL, 10));
    while (*polls < MOST_POLLS &&
           ask(connection, "select 1 from pg_catalog.pg_stat_activity where pid = $1", pid) !=
               NULL) {
        usleep(POLL_MICROSECONDS);
        ++*polls;
    }
}

static void collect(struct recording *recording, PGconn *connection, const char *drop_folder)
{
    if (ask(connection, "select 1", NULL) == NULL)
        PQreset(connection);
    if (chdir(drop_folder) != 0)
        fail("cannot read %s: %s", drop_folder, strerror(errno));
    glob_t found = {0};
    glob("*-*.trace", 0, NULL, &found);
    size_t polls = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *name = found.gl_pathv[i];
        await_backend(connection, name, &polls);
        struct stat status;
        const char *path = text("%s/%s", recording->folder, name);
        if (stat(name, &status) != 0 || status.st_size == 0) {
            words_add(&recording->incomplete, text("%s", name));
            continue;
        }
        words_add(&recording->traces, path);
        if (!fetch_trace(connection, text("%s/%s", drop_folder, name), (size_t)status.st_size,
                         path))
            words_add(&recording->incomplete, text("%s", name));
    }
    globfree(&found);
}

void record(struct recording *recording)
{
    PGconn *connection = connect_as_superuser(&recording->server);
    const char *drop_folder = make_drop_folder(connection);
    const char *module = provide_recorder(connection, recording->sources);
    if (mkdir(recording->folder, 0700) != 0 && errno != EEXIST)
        fail("cannot make %s: %s", recording->folder, strerror(errno));
    output_check(text("%s/first.trace", recording->folder));
    recording->folder = must_have(realpath(recording->folder, allocate_for_good(PATH_MAX, 1)));
    exit_if_interrupted();

    const char *users_options = getenv("PGOPTIONS");
    users_options = text("%s", users_options != NULL ? users_options : "");
    set_environment(recording, connection, module, drop_folder);
    recording->status = run_command(&recording->command);
    setenv("PGOPTIONS", users_options, 1);
    collect(recording, connection, drop_folder);
    PQfinish(connection);
}
