#include "record/module.h"

#include "input/trace/format.h"
#include "support/system/interrupt.h"
#include "support/system/process.h"
#include "support/system/progress.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    TIMEOUT_SECONDS = 300
};

const char *ask(PGconn *connection, const char *sql, const char *parameter)
{
    PGresult *result =
        PQexecParams(connection, sql, parameter != NULL, NULL, &parameter, NULL, NULL, 0);
    const char *answer = PQresultStatus(result) == PGRES_COMMAND_OK ? "" : NULL;
    if (PQntuples(result) > 0 && !PQgetisnull(result, 0, 0))
        answer = text("%s", PQgetvalue(result, 0, 0));
    PQclear(result);
    return answer;
}

static bool can_load(PGconn *connection, const char *module)
{
    char *literal = must_have(PQescapeLiteral(connection, module, strlen(module)));
    const bool is_loaded = ask(connection, text("load %s", literal), NULL) != NULL;
    PQfreemem(literal);
    return is_loaded;
}

/* NULL if it cannot be run. */
static const char *ask_pg_config(const char *pg_config, const char *option)
{
    const struct words command = WORDS(pg_config, option);
    struct process process;
    process_start(&process, &command, NO_INPUT);
    return process_finish(&process, TIMEOUT_SECONDS) ? text("%s", process.output) : NULL;
}

static const char *find_pg_config(int major)
{
    const char *debian = text("/usr/lib/postgresql/%d/bin/pg_config", major);
    const char *pg_config = getenv("PG_CONFIG");
    if (pg_config == NULL || *pg_config == '\0')
        pg_config = access(debian, X_OK) == 0 ? debian : "pg_config";
    const char *version = ask_pg_config(pg_config, "--version");
    if (version == NULL)
        fail("cannot run %s, which the recorder is built with; set PG_CONFIG to the server's "
             "pg_config",
             pg_config);
    if (strtol(version + strcspn(version, "0123456789"), NULL, 10) != major)
        fail(
            "%s is of %s, and the server is PostgreSQL %d; set PG_CONFIG to the server's pg_config",
            pg_config, version, major);
    const char *headers = ask_pg_config(pg_config, "--includedir-server");
    if (headers == NULL || access(text("%s/postgres.h", headers), R_OK) != 0)
        fail("the server's headers are missing; on Debian they are in postgresql-server-dev-%d",
             major);
    return pg_config;
}

/*
 * The flags are ours, as the server may have been built by a compiler that is not here.
 * conda-forge's headers include xlocale.h, which newer C libraries have merged into locale.h.
 */
static const char build_script[] =
    "set -e; umask 022; mkdir \"$2\"; cd \"$1\"\n"
    "cp --parents recorder/*.[ch] recorder/Makefile input/trace/format.h layout/syscaches.def "
    "\"$2\"\n"
    "cd \"$2/recorder\"; echo '#include <locale.h>' >xlocale.h; unset MAKEFLAGS\n"
    "make -s -j2 PG_CONFIG=\"$3\" CC=\"${CC:-cc}\" with_llvm=no \\\n"
    "    CFLAGS='-O2 -fPIC -fno-strict-aliasing -fwrapv -fno-semantic-interposition -idirafter .'\n"
    "chmod -R a+rX \"$2\"\n";

static const char *build_recorder(const char *sources, const char *pg_config)
{
    progress_show("building the recorder");
    const char *folder = text("%s/module", scratch_folder());
    const struct words command = WORDS("sh", "-c", build_script, "sh", sources, folder, pg_config);
    struct process make;
    process_start(&make, &command, NO_INPUT);
    const bool is_built = process_finish(&make, TIMEOUT_SECONDS);
    progress_clear();
    exit_if_interrupted();
    if (!is_built)
        fail("building the recorder failed; it needs make and a C compiler\n%s", make.output);
    return text("%s/recorder/catcache_recorder.so", folder);
}

const char *provide_recorder(PGconn *connection, const char *sources)
{
    if (can_load(connection, "catcache_recorder")) {
        const char *format = ask(connection, "show catcache_recorder.format", NULL);
        if (format == NULL || strtol(format, NULL, 10) != TRACE_FORMAT)
            fail("the catcache_recorder that is installed in the server is of another version; "
                 "install this one, or remove that");
        return "catcache_recorder";
    }
    const char *module =
        build_recorder(sources, find_pg_config(PQserverVersion(connection) / 10000));
    if (!can_load(connection, module))
        fail("the server cannot load the recorder: %s", PQerrorMessage(connection));
    return module;
}
