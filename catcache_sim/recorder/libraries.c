/* Keeps recording from changing which libraries a session loads. module/libraries.h has the rest.
 */
#include "recorder/record.h"

#include <string.h>

#define OUR_SETTING "from pg_catalog.pg_settings where name = 'session_preload_libraries'"

static const char *must_ask(PGconn *connection, const char *sql)
{
    const char *answer = ask_server(connection, sql, NULL);
    if (answer == NULL)
        fail("cannot tell which libraries the server's sessions load: %s",
             PQerrorMessage(connection));
    return answer;
}

/* A setting of our own role, database or options hides it from us, and then the files must tell. */
static const char *servers_own_libraries(PGconn *connection, const char *source)
{
    const struct words hiding = WORDS("client", "database", "user", "database user", "global");
    if (!words_have(&hiding, source))
        return must_ask(connection, "select setting " OUR_SETTING);
    const char *command_line =
        must_ask(connection, "select pg_catalog.pg_read_file('postmaster.opts')");
    if (strcasestr(command_line, "session_preload") != NULL ||
        strcasestr(command_line, "session-preload") != NULL)
        fail("session_preload_libraries is set both on the server's command line and in PGOPTIONS "
             "or for %s or %s, "
             "so other sessions might load other libraries than they do now. Give record a role "
             "and a database that do not set it.",
             PQuser(connection), PQdb(connection));
    return must_ask(connection, "select coalesce((" LIBRARIES_IN_FILES "), '')");
}

struct words settings_to_load(PGconn *connection, const char *module)
{
    ask_server(connection, "set search_path = pg_catalog",
               NULL); /* no one else's operator may run */
    const char *source = must_ask(connection, "select source " OUR_SETTING);
    return WORDS(text_of("session_preload_libraries=\"%s\"", module),
                 text_of("catcache_recorder.servers_libraries=%s",
                         servers_own_libraries(connection, source)));
}
