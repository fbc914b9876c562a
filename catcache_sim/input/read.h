/* The readers of catalogs and traces. Each closes its source, and on failure frees its dataset. */
#ifndef INPUT_READ_H
#define INPUT_READ_H

#include "input/catalog/catalog.h"
#include "input/source.h"
#include "input/trace/trace.h"

/* `title_lines` counts the lines of text above the header, which were not read as objects. */
bool read_catalog(struct dataset *catalog, struct source *source, size_t *title_lines,
                  struct problem *problem);
bool read_trace(struct dataset *trace, struct source *source, struct problem *problem);

enum bundled {
    BUNDLED_NOTHING,
    BUNDLED_CATALOG,
    BUNDLED_PGBENCH,
    BUNDLED_PGBENCH_INIT,
    BUNDLED_EXPORT_QUERY
};

/* Its bytes are followed by a zero. */
struct source bundled_source(enum bundled which);

/* Of the catalog or a trace; or an empty one, of nothing. */
struct dataset bundled_dataset(enum bundled which);

struct database_facts {
    const char *encoding;
    uint32_t namedatalen;
};

/* Starts the export query. `connection` is a name, URI or string of settings, as for psql. */
bool source_open_database(struct source *source, const char *connection, bool with_builtin,
                          struct database_facts *facts, struct problem *problem);

#endif
