/* The steps that record prints for a role or a client which it cannot record by itself. */
#include "recorder/record.h"

#include "support/system/home.h"
#include "support/system/text.h"

#include <string.h>

static const char *for_shell(const char *word)
{
    struct words pieces = {0};
    char *rest = text_of("%s", word);
    for (const char *piece; (piece = strsep(&rest, "'")) != NULL;)
        words_add(&pieces, piece);
    return text_of("'%s'", words_join(&pieces, "'\\''"));
}

static const char *note_on_own_libraries(PGconn *connection)
{
    const char *settings = ask_server(
        connection,
        "select string_agg(format('%s has %s', setrole::regrole, setting), ', ') from "
        "pg_db_role_setting, unnest(setconfig) setting where setrole <> 0 and "
        "setdatabase = (select oid from pg_database where datname = current_database()) and "
        "setting like 'session_preload_libraries=%'",
        NULL);
    if (settings == NULL)
        return "";
    return text_of(
        "\nNote that %s in this database. The last step removes such a setting, so set it "
        "again afterwards.",
        settings);
}

const char *steps_for_role(PGconn *connection, const char *role)
{
    ask_server(connection, "set search_path = pg_catalog",
               NULL); /* no one else's function may run */
    const char *superuser = ask_server(connection,
                                       "select rolname from pg_roles where rolsuper and "
                                       "rolcanlogin order by rolname <> session_user, oid",
                                       NULL);
    const char *psql =
        text_of("psql -X -v ON_ERROR_STOP=1 -h %s -p %s -d %s -U %s -v role=\"$role\" -v "
                "traces=\"$traces\" <<'END'",
                for_shell(PQhost(connection)), for_shell(PQport(connection)),
                for_shell(PQdb(connection)), for_shell(superuser != NULL ? superuser : "postgres"));
    /* For one database, so that the reset leaves the role's own settings as they were. */
    const char *alter = "alter role :\"role\" in database :\"DBNAME\"";
    const struct words lines = WORDS(
        text_of("role=%s", for_shell(role)),
        text_of("sudo make -s -C %s PG_CONFIG=%s install",
                for_shell(text_of("%s/recorder", sources_folder())),
                for_shell(choose_pg_config(connection))),
        "traces=$(mktemp -d) && chmod 1733 \"$traces\"", psql, "set search_path = pg_catalog;",
        "load 'catcache_recorder'; -- a library that is missing would lock the role out",
        "-- The role goes on loading all that it loads now.",
        "select set_config('session_preload_libraries', concat_ws(',', nullif(coalesce((",
        "    select substr(setting, strpos(setting, '=') + 1)",
        "    from pg_db_role_setting, unnest(setconfig) setting",
        "    where setting like 'session_preload_libraries=%'",
        "        and setrole in (0, (select oid from pg_roles where rolname = :'role'))",
        "        and setdatabase in (0, (select oid from pg_database where datname = :'DBNAME'))",
        "    order by setrole desc, setdatabase desc limit 1",
        "), (select setting from pg_settings",
        "    where name = 'session_preload_libraries' and source = 'command line'",
        text_of("), (%s)), ''), 'catcache_recorder'), false) as libraries \\gset",
                LIBRARIES_IN_FILES),
        text_of("%s set session_preload_libraries from current;", alter),
        text_of("%s set catcache_recorder.directory = :'traces';", alter), "END",
        "# Run your command now, without record. When its sessions have ended:", psql,
        text_of("%s reset session_preload_libraries;", alter),
        text_of("%s reset catcache_recorder.directory;", alter), "END",
        "chmod 700 \"$traces\" && sudo chown -R \"$(id -u)\" \"$traces\" && echo \"$traces\"");
    return text_of("%s\n\n%s\n", note_on_own_libraries(connection), words_join(&lines, "\n"));
}
