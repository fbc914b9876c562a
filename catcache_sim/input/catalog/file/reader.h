/* Reads a catalog as people have it: delimited or aligned text, a list of names, or JSON. */
#ifndef INPUT_CATALOG_FILE_READER_H
#define INPUT_CATALOG_FILE_READER_H

#include "input/catalog/catalog.h"
#include "input/lines.h"
#include "support/system/text.h"

/* How a file is to be read, and how it was. */
struct reading {
    bool folds;   /* unquoted names, as SQL does */
    bool is_live; /* its lines are no places to look */
    bool is_ours; /* so its form is of no interest */

    const char *file;
    const char *form; /* to follow "read as" */
    struct words ignored_columns;
    struct words doubts; /* what may have held names that were not audited */
    size_t title_lines, comment_lines;
    bool has_kinds, is_empty;
};

/* Adds to the catalog. A refusal shows when the lines are closed. */
void read_catalog_lines(struct dataset *catalog, struct lines *lines, struct reading *reading);

/* Makes a new catalog. Closes the source, and on failure frees the catalog. */
bool read_catalog(struct dataset *catalog, struct source *source, struct reading *reading,
                  struct problem *problem);

/* PostgreSQL's own objects. */
struct dataset builtin_catalog(void);

#endif
