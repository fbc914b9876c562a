/* A live database as a source: the export query's CSV, read in a read-only transaction. */
#ifndef CATALOG_DATABASE_H
#define CATALOG_DATABASE_H

#include "catalog/connection.h"
#include "input/source.h"

struct database_facts {
    const char *encoding;
    uint32_t namedatalen;
};

/* Starts the export query. Until the source is closed, Ctrl-C cancels it. */
struct source source_from_database(const struct arguments *arguments, struct database_facts *facts);

#endif
