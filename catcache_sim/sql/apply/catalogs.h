/* From a catalog to a server's objects, and back. */
#ifndef SQL_APPLY_CATALOGS_H
#define SQL_APPLY_CATALOGS_H

#include "sql/apply/server.h"

/* Its objects are there before the history begins. The catalog must not move. */
void load_catalog(struct server *server, const struct dataset *catalog);

/* A new catalog of what the server holds, under the stored names. */
struct dataset stored_catalog(const struct server *server, const struct dataset *loaded);

#endif
