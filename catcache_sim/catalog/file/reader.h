/* Reads a catalog as people have it: delimited or aligned text, a list of names, or JSON. */
#ifndef CATALOG_FILE_READER_H
#define CATALOG_FILE_READER_H

#include "catalog/objects.h"
#include "catalog/reading.h"
#include "input/lines.h"

/* Adds to the catalog. */
void read_catalog_lines(struct dataset *catalog, struct lines *lines, struct reading *reading);

struct dataset read_catalog(struct source source, struct reading *reading);

/* PostgreSQL's own objects. */
struct dataset builtin_catalog(void);

#endif
