/* A live database: connecting to one, and reading its catalog. */
#ifndef CATALOG_DATABASE_H
#define CATALOG_DATABASE_H

#include "input/source.h"

#include <libpq-fe.h>

/* Where NULL stands, libpq goes by the environment, as for psql. */
struct database_address {
    const char *dbname; /* a name, a URI or settings */
    const char *host, *port, *user;
    bool never_asks_for_password;
};

/* Ends the program if it cannot, with a message that holds no password. */
PGconn *database_connect(const struct database_address *address);

/* libpq's last message. */
const char *database_last_error(const PGconn *connection);

/* What a check of privileges goes through for the role that connected. A superuser has none. */
struct memberships {
    bool is_known;
    uint32_t roles;       /* whose privileges it has, besides its own */
    uint32_t direct, all; /* rows of pg_auth_members: its own, and with those of these roles */
    uint32_t most_of_any_login; /* direct ones */
};

struct database_facts {
    const char *encoding;
    uint32_t namedatalen;
    struct memberships memberships;
};

/*
 * The CSV of the export query, read in a read-only transaction. Until the source is closed, Ctrl-C
 * cancels the query. `raw_encoding` is iconv's name for the bytes of a SQL_ASCII database, or NULL.
 */
struct source source_from_database(const struct database_address *address, bool with_builtin,
                                   const char *raw_encoding, struct database_facts *facts);

#endif
