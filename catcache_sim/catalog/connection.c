/* Connects as psql does, and keeps passwords out of messages. */
#include "catalog/database.h"

#include "support/system/text.h"

#include <string.h>
#include <unistd.h>

#define NOT_SHOWN                                                                                  \
    "It is not shown, as it may hold a password. Part settings with spaces; in a URI, write @ as " \
    "%40 and / as %2F"

const char *database_last_error(const PGconn *connection)
{
    const char *message = PQerrorMessage(connection);
    size_t length = strlen(message);
    while (length > 0 && message[length - 1] == '\n')
        length--;
    char *flattened = text_of("%.*s", (int)length, message);
    for (char *tab = flattened; (tab = strchr(tab, '\t')) != NULL;)
        *tab = ' ';
    return flattened;
}

/* libpq's own rule. */
static bool is_connection_string(const char *database)
{
    return strchr(database, '=') != NULL || strncmp(database, "postgresql://", 13) == 0 ||
           strncmp(database, "postgres://", 11) == 0;
}

/* libpq quotes what it cannot use, and in a mistyped string that may be a piece of the password. */
static bool may_show_password(const char *database)
{
    if (!is_connection_string(database))
        return strchr(database, ':') != NULL && strchr(database, '@') != NULL;
    PQconninfoOption *options = PQconninfoParse(database, NULL);
    bool may_show = options == NULL;
    for (const PQconninfoOption *option = options; !may_show && option->keyword != NULL; option++) {
        if (option->val == NULL || strstr(option->keyword, "password") != NULL)
            continue;
        const bool has_stray_at = strstr(database, "://") != NULL &&
                                  strchr(option->val, '@') != NULL &&
                                  strcmp(option->keyword, "user") != 0;
        may_show = has_stray_at || strcasestr(option->val, "password") != NULL ||
                   strcasestr(option->val, "pwd") != NULL;
    }
    PQconninfoFree(options);
    return may_show;
}

static void ignore_notice(void *context, const char *message)
{
    (void)context;
    (void)message;
}

/* The database comes last, so that what a connection string says wins, as in psql. */
static PGconn *try_connecting(const struct database_address *address, const char *password)
{
    const char *const keywords[] = {
        "fallback_application_name", "host", "port", "user", "password", "dbname", NULL};
    const char *const values[] = {"catcache_sim", address->host,   address->port, address->user,
                                  password,       address->dbname, NULL};
    return must_have(PQconnectdbParams(keywords, values, 1));
}

PGconn *database_connect(const struct database_address *address)
{
    PGconn *connection = try_connecting(address, NULL);
    if (PQconnectionNeedsPassword(connection) && !address->never_asks_for_password &&
        isatty(STDERR_FILENO)) {
        PQfinish(connection);
        connection = try_connecting(address, getpass("Password: "));
    }
    if (PQstatus(connection) != CONNECTION_OK) {
        if (address->dbname != NULL && may_show_password(address->dbname))
            fail("cannot connect with this --dbname. %s", NOT_SHOWN);
        fail("cannot connect: %s", database_last_error(connection));
    }
    PQsetNoticeProcessor(connection, ignore_notice, NULL);
    return connection;
}
