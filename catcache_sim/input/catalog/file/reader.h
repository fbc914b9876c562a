#ifndef INPUT_CATALOG_FILE_READER_H
#define INPUT_CATALOG_FILE_READER_H

#include "input/catalog/catalog.h"
#include "input/source.h"

/*
 * Closes the source, and on failure frees the catalog. `title_lines` counts the lines of text above
 * the header, which were not read as objects.
 */
bool read_catalog(struct dataset *catalog, struct source *source, size_t *title_lines,
                  struct problem *problem);

/* PostgreSQL's own objects. */
struct dataset builtin_catalog(void);

#endif
