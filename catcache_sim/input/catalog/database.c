#include "input/catalog/database.h"

#include "input/bundled.h"
#include "support/system/text.h"

#include <libpq-fe.h>
#include <stdlib.h>
#include <string.h>

enum {
    OLDEST_VERSION = 130000
};

struct database {
    PGconn *connection;
    char *row;
    bool finished;
};

static bool explain(struct problem *problem, const char *doing, const PGconn *connection)
{
    const char *message = PQerrorMessage(connection);
    size_t length = strlen(message);
    while (length > 0 && message[length - 1] == '\n')
        length--;
    char *flattened = text("%.*s", (int)length, message);
    for (char *tab = flattened; (tab = strchr(tab, '\t')) != NULL;)
        *tab = ' ';
    return problem_set(problem, "%s: %s", doing, flattened);
}

static ssize_t read_database(struct source *source, char *buffer, size_t size,
                             struct problem *problem)
{
    struct database *database = source->handle;
    if (source->length == 0 && !database->finished) {
        PQfreemem(database->row);
        database->row = NULL;
        const int length = PQgetCopyData(database->connection, &database->row, 0);
        database->finished = length < 0;
        source->bytes = database->row;
        source->length = length < 0 ? 0 : (size_t)length;
        if (database->finished) {
            PGresult *result = PQgetResult(database->connection);
            const bool whole = length == -1 && PQresultStatus(result) == PGRES_COMMAND_OK;
            PQclear(result);
            if (!whole) {
                explain(problem, text("reading %s failed", source->name), database->connection);
                return -1;
            }
        }
    }
    return source_read_memory(source, buffer, size, problem);
}

static void close_database(struct source *source)
{
    struct database *database = source->handle;
    PQfreemem(database->row);
    PQfinish(database->connection);
    free(database);
}

/* libpq quotes what it cannot use, and in a mistyped string that may be a piece of the password. */
static bool is_safe_to_quote(const char *connection)
{
    if (strpbrk(connection, "=:") == NULL)
        return true;
    PQconninfoOption *options = PQconninfoParse(connection, NULL);
    if (options == NULL)
        return strpbrk(connection, "=@/") == NULL;
    bool safe = true;
    for (const PQconninfoOption *option = options; option->keyword != NULL; option++) {
        const bool may_hold_anything = strstr(option->keyword, "password") != NULL;
        if (option->val != NULL && !may_hold_anything && strcmp(option->keyword, "user") != 0)
            safe = safe && strstr(option->val, "password=") == NULL &&
                   (strstr(connection, "://") == NULL || strchr(option->val, '@') == NULL);
    }
    PQconninfoFree(options);
    return safe;
}

static bool start_export(PGconn *connection, bool with_builtin, struct database_facts *facts)
{
    /* SQL_ASCII says nothing about the bytes, so they come as they are, for --encoding to read. */
    const char *encoding = PQparameterStatus(connection, "server_encoding");
    facts->encoding = text("%s", encoding != NULL ? encoding : "UTF8");
    PGresult *result = PQexec(
        connection, text("begin read only; set local search_path = pg_catalog; "
                         "set local client_encoding = '%s'; set local catcache_sim.builtin = %s; "
                         "show max_identifier_length",
                         strcmp(facts->encoding, "SQL_ASCII") == 0 ? "SQL_ASCII" : "UTF8",
                         with_builtin ? "on" : "off"));
    bool started = PQresultStatus(result) == PGRES_TUPLES_OK && PQntuples(result) == 1;
    if (started) {
        facts->namedatalen = (uint32_t)strtoul(PQgetvalue(result, 0, 0), NULL, 10) + 1;
        PQclear(result);
        result = PQexec(connection, bundled_source(BUNDLED_EXPORT_QUERY).bytes);
        started = PQresultStatus(result) == PGRES_COPY_OUT;
    }
    PQclear(result);
    return started;
}

static void ignore_notice(void *context, const char *message)
{
    (void)context;
    (void)message;
}

bool source_open_database(struct source *source, const char *connection_string, bool with_builtin,
                          struct database_facts *facts, struct problem *problem)
{
    if (!is_safe_to_quote(connection_string))
        return problem_set(
            problem, "--dbname is not a valid name, URI or list of settings. It is not shown, "
                     "as it may hold a password; in a URI, write @ as %%40 and / as %%2F");
    const char *const keywords[] = {"fallback_application_name", "dbname", NULL};
    const char *const values[] = {"catcache_sim", connection_string, NULL};
    PGconn *connection = must_have(PQconnectdbParams(keywords, values, 1));
    PQsetNoticeProcessor(connection, ignore_notice, NULL);
    const char *name = text("database %s", PQdb(connection) != NULL ? PQdb(connection) : "");
    if (PQstatus(connection) != CONNECTION_OK) {
        explain(problem, "cannot connect", connection);
    } else if (PQserverVersion(connection) < OLDEST_VERSION) {
        problem_set(problem, "%s is older than PostgreSQL 13, the oldest that can be read", name);
    } else if (!start_export(connection, with_builtin, facts)) {
        explain(problem, text("reading %s failed", name), connection);
    } else {
        struct database *database = allocate_zeroed(1, sizeof *database);
        database->connection = connection;
        *source = (struct source){
            .name = name, .read = read_database, .close = close_database, .handle = database};
        return true;
    }
    PQfinish(connection);
    return false;
}
