/* A live database. */
#ifndef CATALOG_DATABASE_H
#define CATALOG_DATABASE_H

#include "input/source.h"
#include "support/options/arguments.h"

#include <libpq-fe.h>

/* Connects as psql does, and keeps passwords out of messages. */

PGconn *connect_to(const struct arguments *arguments);

/* libpq's last message. */
const char *last_error(const PGconn *connection);

/* A live database as a source: the export query's CSV, read in a read-only transaction. */

struct database_facts {
    const char *encoding;
    uint32_t namedatalen;
};

/* Starts the export query. Until the source is closed, Ctrl-C cancels it. */
struct source source_from_database(const struct arguments *arguments, struct database_facts *facts);

#endif
