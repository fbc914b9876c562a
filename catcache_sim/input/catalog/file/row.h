/* The columns of a catalog file, and the step from one row's text to an object. */
#ifndef INPUT_CATALOG_FILE_ROW_H
#define INPUT_CATALOG_FILE_ROW_H

#include "input/catalog/catalog.h"
#include "input/lines.h"

enum catalog_column {
    COLUMN_KIND,
    COLUMN_SCHEMA,
    COLUMN_PARENT,
    COLUMN_NAME,
    COLUMN_SUBKIND,
    COLUMN_ARGUMENTS,
    COLUMN_COLUMNS,
    COLUMN_TOAST,
    COLUMN_EXTRA_BYTES,
    COLUMN_COUNT
};

extern const char *const column_names[COLUMN_COUNT];

/* Ignores case, and takes a space or a hyphen for an underscore. `count` if there is no match. */
size_t keyword_index(const char *word, const char *const *names, size_t count);

/* A field is NULL if the file has no such column. */
bool add_catalog_row(struct dataset *catalog, const char *const fields[COLUMN_COUNT],
                     struct lines *lines, uint32_t line);

#endif
