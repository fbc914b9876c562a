/* Sizes of PostgreSQL 18's cache structures and plain catalog rows on a 64-bit machine. */
#ifndef LAYOUT_ROWS_H
#define LAYOUT_ROWS_H

#include "layout/chunk_size.h"

enum {
    CACHE_ENTRY_HEADER = 104,
    CACHE_ROW_PADDING = 8, /* allowed for aligning the row that follows the header */
    CACHE_LIST_HEADER = 80,
    CACHE_BUCKET = 16,
};

/* Row lengths without their one name. They include the row's header. */
enum {
    PG_CLASS_ROW = 112,
    PG_ATTRIBUTE_ROW = 68,
    PG_TYPE_ROW = 116,
    PG_PROC_ROW = 120, /* a built-in function with two arguments */
    PG_NAMESPACE_ROW = 40,
    PG_AUTHID_ROW = 48,
    PG_ENUM_ROW = 36,
};

/* The column after a name is aligned to four bytes. */
static inline size_t row_length(size_t without_name, size_t namedatalen)
{
    return without_name + round_up(namedatalen, 4);
}

#endif
