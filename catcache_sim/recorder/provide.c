/* Finds a recorder that the server can load, or builds one. */
#include "recorder/record.h"

#include "support/fail.h"
#include "support/system/home.h"
#include "support/system/process.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *ask_server(PGconn *connection, const char *sql, const char *parameter)
{
    PGresult *result =
        PQexecParams(connection, sql, parameter != NULL, NULL, &parameter, NULL, NULL, 0);
    const char *answer = PQresultStatus(result) == PGRES_COMMAND_OK ? "" : NULL;
    if (PQntuples(result) > 0 && !PQgetisnull(result, 0, 0))
        answer = text_of("%s", PQgetvalue(result, 0, 0));
    PQclear(result);
    return answer;
}

/* Why not, or NULL. A backend cannot unload a module, so the connection is then made anew. */
static const char *why_unusable(PGconn *connection, const char *module)
{
    char *literal = must_have(PQescapeLiteral(connection, module, strlen(module)));
    const char *why = NULL;
    if (ask_server(connection, text_of("load %s", literal), NULL) == NULL)
        why = text_of("%.*s", (int)strcspn(PQerrorMessage(connection), "\n"),
                      PQerrorMessage(connection));
    else if (ask_server(connection, "show catcache_recorder.servers_libraries", NULL) == NULL ||
             (why = ask_server(connection, "show catcache_recorder.misfit", NULL)) == NULL)
        why = "it is of an earlier release";
    PQfreemem(literal);
    if (*why == '\0')
        return NULL;
    PQreset(connection);
    return why;
}

/* NULL if it cannot be run. */
static const char *ask_pg_config(const char *pg_config, const char *option)
{
    const struct words command = WORDS(pg_config, option);
    struct process process;
    process_start(&process, &command, NO_INPUT);
    return process_finish(&process, NO_HURRY_SECONDS) ? text_of("%s", process.output) : NULL;
}

static bool is_servers_own(const char *pg_config, const PGconn *connection)
{
    const char *version = ask_pg_config(pg_config, "--version");
    const char *wanted = text_of("PostgreSQL %s", PQparameterStatus(connection, "server_version"));
    return version != NULL && strcmp(version, wanted) == 0;
}

/* As a whole path: make runs it in another folder, and sudo with another PATH. */
const char *choose_pg_config(const PGconn *connection)
{
    const char *chosen = getenv("PG_CONFIG");
    const char *debian =
        text_of("/usr/lib/postgresql/%d/bin/pg_config", PQserverVersion(connection) / 10000);
    if (chosen == NULL || *chosen == '\0') {
        const bool takes_debian =
            !is_servers_own("pg_config", connection) && access(debian, X_OK) == 0;
        chosen = takes_debian ? debian : "pg_config";
    }
    const char *bindir = strchr(chosen, '/') == NULL ? ask_pg_config(chosen, "--bindir") : NULL;
    const char *whole = real_path(bindir != NULL ? text_of("%s/pg_config", bindir) : chosen);
    return whole != NULL ? whole : chosen;
}

static const char *build_recorder(const char *pg_config)
{
    const char *headers = ask_pg_config(pg_config, "--includedir-server");
    if (headers == NULL)
        fail("cannot run %s, which the recorder is built with; set PG_CONFIG to the server's "
             "pg_config",
             pg_config);
    if (access(text_of("%s/postgres.h", headers), R_OK) != 0)
        fail("%s lacks the server's headers; on Debian they are in postgresql-server-dev-VERSION",
             headers);

    progress_show("building the recorder");
    const char *module = text_of("%s/catcache_recorder.so", scratch_folder());
    /* The path goes by way of the environment, where make leaves any character alone. */
    const char *script = "unset MAKEFLAGS CFLAGS CPPFLAGS LDFLAGS; "
                         "module=$3 exec make -s -C \"$1\" PG_CONFIG=\"$2\" 'MODULE=$$module'";
    run_program("building the recorder, which needs make and a C compiler,",
                WORDS("sh", "-c", script, "sh", text_of("%s/recorder", sources_folder()), pg_config,
                      module));
    progress_clear();
    return module;
}

const char *provide_recorder(PGconn *connection)
{
    if (why_unusable(connection, "catcache_recorder") == NULL)
        return "catcache_recorder";
    const char *pg_config = choose_pg_config(connection);
    const char *module = build_recorder(pg_config);
    const char *why = why_unusable(connection, module);
    if (why != NULL)
        fail("the server, which is PostgreSQL %s, cannot use the recorder: %s\n"
             "It was built with %s, of %s. Set PG_CONFIG to the server's own. If that has been "
             "upgraded, restart the server first.",
             PQparameterStatus(connection, "server_version"), why, pg_config,
             ask_pg_config(pg_config, "--version"));
    return module;
}
