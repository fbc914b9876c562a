/* Runs input/data/export.sql on a server, and hands on the rows of its COPY as they come. */
#include "catalog/database.h"

#include "input/lines.h"
#include "support/system/text.h"
#include "support/visible.h"

#include <stdlib.h>
#include <string.h>

enum {
    OLDEST_VERSION = 130000,
    MOST_CUTS_IN_ROW = 4 /* a made-up name has two parts, and so has its parent's */
};

struct database {
    PGconn *connection;
    PGcancel *cancel;
    char *row, *next;
    size_t unread;
    size_t longest_name;
    bool mends_names, finished;
};

/* Safe in a signal handler. */
static void cancel_query(void *cancel)
{
    char unused[256];
    PQcancel(cancel, unused, sizeof unused);
}

/* SQL_ASCII cuts inside a character. Question marks keep the name's length. */
static void mend_cut_characters(char *row)
{
    char *cuts[MOST_CUTS_IN_ROW];
    size_t count = 0;
    for (char *at = row + utf8_valid_length(row); *at != '\0'; at += utf8_valid_length(at)) {
        if (count == MOST_CUTS_IN_ROW)
            return; /* it is in another encoding, and will be refused as that */
        cuts[count++] = at++;
        while (((unsigned char)*at & 0xc0) == 0x80)
            at++;
    }
    for (size_t i = 0; i < count; i++) {
        *cuts[i] = '?';
        for (char *at = cuts[i] + 1; ((unsigned char)*at & 0xc0) == 0x80; at++)
            *at = '?';
    }
}

/* Reads results up to the start of a COPY, or to the last. Returns whether all were good. */
static bool await_results(PGconn *connection, bool expects_copy)
{
    bool succeeded = true;
    for (PGresult *result; (result = PQgetResult(connection)) != NULL;) {
        const ExecStatusType status = PQresultStatus(result);
        PQclear(result);
        if (status == PGRES_COPY_OUT)
            return expects_copy;
        succeeded = succeeded && status == PGRES_COMMAND_OK;
    }
    return succeeded && !expects_copy;
}

/* A pooler would have to drop a connection that is left inside a transaction. */
static void close_database(struct source *source)
{
    struct database *database = source->handle;
    if (PQtransactionStatus(database->connection) == PQTRANS_ACTIVE)
        cancel_query(database->cancel);
    if (PQtransactionStatus(database->connection) != PQTRANS_IDLE)
        PQclear(PQexec(database->connection, "rollback"));
    pop_cleanup();
    PQfreeCancel(database->cancel);
    PQfreemem(database->row);
    PQfinish(database->connection);
    free(database);
}

static _Noreturn void fail_reading(struct source *source)
{
    const struct database *database = source->handle;
    const char *error = database_last_error(database->connection);
    close_database(source);
    fail("reading %s failed: %s", source->name, error);
}

static size_t read_database(struct source *source, char *buffer, size_t size)
{
    struct database *database = source->handle;
    if (database->unread == 0 && !database->finished) {
        PQfreemem(database->row);
        database->row = NULL;
        const int length = PQgetCopyData(database->connection, &database->row, 0);
        database->finished = length < 0;
        database->next = database->row;
        database->unread = length < 0 ? 0 : (size_t)length;
        if (database->mends_names && database->unread > database->longest_name)
            mend_cut_characters(database->row);
        if (database->finished && (length != -1 || !await_results(database->connection, false)))
            fail_reading(source);
    }
    const size_t count = size < database->unread ? size : database->unread;
    if (count == 0)
        return 0;
    memcpy(buffer, database->next, count);
    database->next += count;
    database->unread -= count;
    return count;
}

/* Without psql's commands. */
static const char *export_query(void)
{
    char *script = read_whole_text(bundled_source(BUNDLED_EXPORT_QUERY));
    for (char *command = script; (command = strstr(command, "\n\\")) != NULL; command++)
        memset(command + 1, '-', 2);
    return script;
}

/* Before PostgreSQL 16, it is the member that says whether it inherits, and not the grant. */
static const char memberships_query[] =
    "set transaction read only; set local search_path = pg_catalog, pg_temp; "
    "with recursive grants as materialized ("
    "    select m.member, m.roleid, r.rolcanlogin and not r.rolsuper as is_of_login,"
    "        coalesce((to_jsonb(m) ->> 'inherit_option')::bool, r.rolinherit) as inherits"
    "    from pg_auth_members m join pg_roles r on r.oid = m.member), "
    "me as (select oid from pg_roles where rolname = current_user and not rolsuper), "
    "reached as ("
    "    select oid from me"
    "    union select roleid from grants join reached on member = oid where inherits) "
    "select (select count(*) from reached) - (select count(*) from me),"
    "    (select count(*) from grants join me on member = oid),"
    "    (select count(*) from grants join reached on member = oid),"
    "    (select coalesce(max(n), 0)"
    "        from (select count(*) as n from grants where is_of_login group by member) counts)";

static uint32_t whole_in(const PGresult *result, int column)
{
    return (uint32_t)strtoul(PQgetvalue(result, 0, column), NULL, 10);
}

/* A server may hide them, and its catalog can be read all the same. */
static struct memberships count_memberships(PGconn *connection)
{
    PGresult *result = PQexec(connection, memberships_query);
    struct memberships memberships = {0};
    if (PQresultStatus(result) == PGRES_TUPLES_OK && PQntuples(result) == 1)
        memberships = (struct memberships){true, whole_in(result, 0), whole_in(result, 1),
                                           whole_in(result, 2), whole_in(result, 3)};
    PQclear(result);
    return memberships;
}

static bool start_export(PGconn *connection, const struct source *source, bool with_builtin,
                         struct database_facts *facts)
{
    /* SQL_ASCII says nothing about the bytes, so they come as they are, for --encoding to read. */
    PGresult *result = PQexec(
        connection, text_of("begin read only; set local client_encoding = '%s'; "
                            "set local catcache_sim.builtin = %s; set local catcache_sim.raw = %s; "
                            "show max_identifier_length",
                            strcmp(facts->encoding, "SQL_ASCII") == 0 ? "SQL_ASCII" : "UTF8",
                            with_builtin ? "on" : "off", source->encoding != NULL ? "on" : "off"));
    const bool has_begun = PQresultStatus(result) == PGRES_TUPLES_OK && PQntuples(result) == 1;
    if (has_begun)
        facts->namedatalen = whole_in(result, 0) + 1;
    PQclear(result);
    return has_begun && PQsendQuery(connection, export_query()) && await_results(connection, true);
}

struct source source_from_database(const struct database_address *address, bool with_builtin,
                                   const char *raw_encoding, struct database_facts *facts)
{
    PGconn *connection = database_connect(address);
    struct database *database = allocate_zeroed(1, sizeof *database);
    database->connection = connection;
    database->cancel = PQgetCancel(connection);
    push_cleanup(cancel_query, database->cancel);

    const char *encoding = PQparameterStatus(connection, "server_encoding");
    facts->encoding = text_of("%s", encoding != NULL ? encoding : "UTF8");
    const bool is_raw = strcmp(facts->encoding, "SQL_ASCII") == 0;
    database->mends_names = is_raw && raw_encoding == NULL;
    struct source source = {.name = text_of("database %s", PQdb(connection)),
                            .encoding = is_raw ? raw_encoding : NULL,
                            .read = read_database,
                            .close = close_database,
                            .handle = database};
    if (PQserverVersion(connection) < OLDEST_VERSION)
        fail("%s is older than PostgreSQL 13, the oldest that can be read", source.name);
    facts->memberships = count_memberships(connection);
    if (!start_export(connection, &source, with_builtin, facts))
        fail_reading(&source);
    database->longest_name = facts->namedatalen - 1;
    return source;
}
