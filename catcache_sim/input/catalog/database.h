/* A live database as a source: the export query's CSV, read in a read-only transaction. */
#ifndef INPUT_CATALOG_DATABASE_H
#define INPUT_CATALOG_DATABASE_H

#include "input/source.h"

struct database_facts {
    const char *encoding;
    uint32_t namedatalen;
};

/* Starts the export query. `connection` is a name, URI or string of settings, as for psql. */
bool source_open_database(struct source *source, const char *connection, bool with_builtin,
                          struct database_facts *facts, struct problem *problem);

#endif
