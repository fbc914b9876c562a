/* Heap pages of pg_attribute, as wide as its rows are at this size. */
#ifndef WORKER_WORKLOADS_PAGES_H
#define WORKER_WORKLOADS_PAGES_H

#include "layout/rows.h"
#include "worker/workloads/columns.h"

enum {
    PAGE_BYTES = 8192,
    PAGE_HEADER = 24,
    LINE_POINTER = 4,
    TUPLE_HEADER = PG_ATTRIBUTE_ROW - BEFORE_COLUMN_NAME - AFTER_COLUMN_NAME
};

static inline size_t row_width(void)
{
    return round_up(TUPLE_HEADER + column_width(), 8);
}

static inline size_t rows_in_page(void)
{
    return (PAGE_BYTES - PAGE_HEADER) / (LINE_POINTER + row_width());
}

/* Rows fill a page from its end. */
static inline char *row_in(char *page, size_t number)
{
    return page + PAGE_BYTES - (number + 1) * row_width();
}

#endif
