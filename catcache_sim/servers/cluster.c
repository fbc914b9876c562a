#include "servers/cluster.h"

#include "servers/programs.h"
#include "servers/usage.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    NOBODY = 65534
};

/* The signal asks for an immediate shutdown, in which the postmaster waits for its children. */
void cluster_abort(struct cluster *cluster)
{
    const pid_t pid = cluster->postmaster.pid;
    if (pid == 0)
        return;
    kill(pid, SIGQUIT);
    kill(pid, SIGCONT);
    waitpid(pid, NULL, 0);
    cluster->postmaster.pid = 0;
}

/* A server refuses to run as root. */
static uid_t server_user(void)
{
    return geteuid() == 0 ? NOBODY : geteuid();
}

void avoid_private_tmpdir(void)
{
    const char *chosen = getenv("TMPDIR");
    char *path = chosen != NULL && geteuid() == 0 ? real_path(chosen) : NULL;
    for (struct stat status; path != NULL && stat(path, &status) == 0 && strlen(path) > 1;
         *strrchr(path, '/') = '\0') {
        if ((status.st_mode & (status.st_uid == NOBODY ? S_IXUSR : S_IXOTH)) == 0) {
            tell_user("the clusters go in /tmp, since the servers' user cannot enter %s", path);
            unsetenv("TMPDIR");
            return;
        }
    }
}

void cluster_run(const struct cluster *cluster, struct process *process, struct words program,
                 const char *log)
{
    const struct words command = with_environment(&cluster->environment, &program);
    process_start_in(process, &command,
                     &(struct surroundings){server_user(), cluster->folder, log});
}

static void start_program(const struct cluster *cluster, struct process *process, const char *name,
                          struct words arguments, const char *log)
{
    struct words program = {0};
    words_add_all(&program, &cluster->wrapper);
    words_add(&program, text_of("%s/%s", cluster->bindir, name));
    words_add_all(&program, &arguments);
    cluster_run(cluster, process, program, log);
}

/* Returns NULL, or why the server's user cannot run it. */
static const char *read_version(struct cluster *cluster)
{
    struct process postgres;
    start_program(cluster, &postgres, "postgres", WORDS("--version"), NULL);
    if (!process_finish(&postgres, cluster->timeout))
        return text_of("it %s: %s", postgres.failure, postgres.output);
    const char *mark = "(PostgreSQL) ";
    const char *number = strstr(postgres.output, mark);
    if (number == NULL)
        return "it does not give a version of PostgreSQL";
    number += strlen(mark);
    cluster->major_version = strtol(number, NULL, 10);
    cluster->version = as_utf8(text_of("PostgreSQL %.*s", (int)strcspn(number, " \n"), number));
    return NULL;
}

/* A server finds its libraries and shared files relative to its program, so a copy works. */
static void copy_installation(struct cluster *cluster)
{
    const char *bindir = must_have(real_path(cluster->bindir));
    const char *copy = text_of("%s/installed", cluster->folder);
    const char *doing = text_of("copying the server %s", cluster->label);
    mkdir(copy, 0755);
    const char *const folders[] = {basename(bindir), "lib", "lib64", "share"};
    for (size_t i = 0; i < LENGTH_OF(folders); i++) {
        const char *folder = text_of("%s/../%s", bindir, folders[i]);
        if (access(folder, F_OK) == 0)
            run_program(doing, WORDS("cp", "-RH", folder, copy));
    }
    run_program(doing, WORDS("chmod", "-R", "u+w,a+rX", copy));
    cluster->bindir = text_of("%s/%s", copy, basename(bindir));
    const char *users = getenv("LD_LIBRARY_PATH");
    words_add(&cluster->environment, text_of("LD_LIBRARY_PATH=%s/lib%s%s", copy,
                                             users != NULL ? ":" : "", users != NULL ? users : ""));
}

void cluster_place(struct cluster *cluster, size_t number, bool wants_copy)
{
    const mode_t others_may_pass = 0711;
    cluster->folder = text_of("%s/%zu", scratch_folder(), number);
    if (mkdir(cluster->folder, 0700) != 0 ||
        chown(cluster->folder, server_user(), (gid_t)-1) != 0 ||
        (geteuid() == 0 && chmod(scratch_folder(), others_may_pass) != 0))
        fail("cannot make %s: %s", cluster->folder, strerror(errno));
    cluster->descriptor = open(cluster->folder, O_PATH | O_CLOEXEC);

    if (wants_copy || (geteuid() == 0 && read_version(cluster) != NULL))
        copy_installation(cluster);
    const char *failure = read_version(cluster);
    exit_if_interrupted();
    if (failure != NULL)
        fail("cannot run the postgres of %s: %s", cluster->label, failure);
}

void cluster_initdb(const struct cluster *cluster, const char *hint)
{
    struct process initdb;
    start_program(cluster, &initdb, "initdb",
                  WORDS("--pgdata=data", "--username=postgres", "--auth=trust", "--encoding=UTF8",
                        "--locale=C", "--data-checksums", "--no-sync"),
                  NULL);
    if (process_finish(&initdb, NO_HURRY_SECONDS))
        return;
    exit_if_interrupted();
    const char *cause = strstr(initdb.output, "FATAL:");
    fail("initdb of %s failed:\n%s%s", cluster->label, cause != NULL ? cause : initdb.output,
         hint != NULL ? text_of("\n%s", hint) : "");
}

/* Through our descriptor of the folder, whose own path may be too long for a socket. */
const char *cluster_host(const struct cluster *cluster)
{
    return text_of("/proc/%d/fd/%d", (int)getpid(), cluster->descriptor);
}

const char *cluster_address(const struct cluster *cluster, const char *database)
{
    return text_of("host=%s port=5432 user=postgres dbname=%s", cluster_host(cluster), database);
}

static _Noreturn void fail_with_log(const struct cluster *cluster, const char *what)
{
    fail("the server %s %s. Its log ends:\n%s", cluster->label, what,
         end_of_log(text_of("%s/log", cluster->folder)));
}

static bool has_ended(pid_t child)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

/* The postmaster starts them before it lets a client in. The one that asks is a backend itself. */
static struct words find_helpers(const struct cluster *cluster)
{
    PGconn *connection = cluster_connect(cluster, "postgres");
    const char *own = text_of("%d", PQbackendPID(connection));
    const struct words children = children_of(cluster->postmaster.pid);
    PQfinish(connection);
    struct words helpers = {0};
    for (size_t i = 0; i < children.count; i++)
        if (strcmp(children.items[i], own) != 0)
            words_add(&helpers, children.items[i]);
    return helpers;
}

void cluster_start(struct cluster *cluster)
{
    struct words arguments = WORDS("-D", "data");
    for (size_t i = 0; i < cluster->settings.count; i++) {
        words_add(&arguments, "-c");
        words_add(&arguments, cluster->settings.items[i]);
    }
    /* These come last, so that no setting of the user's can lead out of the folder. */
    const struct words private =
        WORDS("-c", "data_directory=data", "-c", "listen_addresses=", "-p", "5432", "-k", "..");
    words_add_all(&arguments, &private);
    start_program(cluster, &cluster->postmaster, "postgres", arguments, "log");

    const char *address = cluster_address(cluster, "postgres");
    for (size_t polls = 0; PQping(address) != PQPING_OK && !interrupted(); polls++) {
        if (has_ended(cluster->postmaster.pid) ||
            (double)polls * POLL_MICROSECONDS > cluster->timeout * 1e6)
            fail_with_log(cluster, "did not start");
        usleep(POLL_MICROSECONDS);
    }
    if (!interrupted())
        cluster->helpers = find_helpers(cluster);
}

void cluster_stop(struct cluster *cluster)
{
    if (cluster->postmaster.pid == 0 || interrupted())
        return;
    kill(cluster->postmaster.pid, SIGINT);
    while (!has_ended(cluster->postmaster.pid) && !interrupted())
        usleep(POLL_MICROSECONDS);
    if (!interrupted() && !process_finish(&cluster->postmaster, cluster->timeout) && !interrupted())
        fail_with_log(cluster, cluster->postmaster.failure);
}

PGconn *cluster_connect(const struct cluster *cluster, const char *database)
{
    PGconn *connection = PQconnectdb(cluster_address(cluster, database));
    if (PQstatus(connection) != CONNECTION_OK)
        fail_with_log(cluster, "refused a connection");
    return connection;
}

const char *cluster_ask_text(const struct cluster *cluster, PGconn *connection, const char *sql)
{
    PGresult *result = PQexec(connection, sql);
    if (PQresultStatus(result) != PGRES_TUPLES_OK && PQresultStatus(result) != PGRES_COMMAND_OK)
        fail_with_log(cluster, "refused a query");
    const char *answer =
        as_utf8(text_of("%s", PQntuples(result) > 0 ? PQgetvalue(result, 0, 0) : ""));
    PQclear(result);
    return answer;
}

double cluster_ask(const struct cluster *cluster, PGconn *connection, const char *sql)
{
    return strtod(cluster_ask_text(cluster, connection, sql), NULL);
}

uint32_t cluster_namedatalen(const struct cluster *cluster)
{
    PGconn *connection = cluster_connect(cluster, "postgres");
    const double longest = cluster_ask(cluster, connection, "show max_identifier_length");
    PQfinish(connection);
    return (uint32_t)longest + 1;
}
