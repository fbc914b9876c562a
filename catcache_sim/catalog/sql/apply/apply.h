/* Runs a history on a model of a server, as psql would: it goes on after a statement has failed. */
#ifndef CATALOG_SQL_APPLY_APPLY_H
#define CATALOG_SQL_APPLY_APPLY_H

#include "catalog/sql/apply/server.h"

void apply_history(struct server *server, const struct history *history);

/* From a catalog to a server's objects, and back. */

/* Its objects are there before the history begins. The catalog must not move. */
void load_catalog(struct server *server, const struct dataset *catalog);

/* A new catalog of what the server holds, under the stored names. */
struct dataset stored_catalog(const struct server *server, const struct dataset *loaded);

#endif
