/* Reads a catalog as people have it: delimited or aligned text, a list of names, or JSON. */
#ifndef CATALOG_FILE_READER_H
#define CATALOG_FILE_READER_H

#include "catalog/catalog.h"
#include "catalog/reading.h"
#include "input/lines.h"

/* Adds to the catalog. A refusal shows when the lines are closed. */
void read_catalog_lines(struct dataset *catalog, struct lines *lines, struct reading *reading);

/* Makes a new catalog. Closes the source, and on failure frees the catalog. */
bool read_catalog(struct dataset *catalog, struct source *source, struct reading *reading,
                  struct problem *problem);

/* PostgreSQL's own objects. */
struct dataset builtin_catalog(void);

#endif
