/* The names of an index's columns, also for a caller whose text is not in the database's encoding.
 */
#ifndef PGNAME_INDEX_COLUMNS_H
#define PGNAME_INDEX_COLUMNS_H

#include <stddef.h>

enum {
    MOST_NUMBER_DIGITS = 2 /* that a repeated name gets */
};

struct name_cutter {
    /* How many bytes of the text a name keeps, if it must leave room for `digits`. */
    size_t (*kept_bytes)(const char *text, size_t digits, void *context);
    void *context;
};

/* As pgname_join_index_columns. It adds no further column once it has written `enough` bytes. */
__attribute__((visibility("hidden"))) void pgname_join_numbered(char *out, size_t enough,
                                                                const char *const *columns,
                                                                size_t count,
                                                                struct name_cutter cutter);

#endif
