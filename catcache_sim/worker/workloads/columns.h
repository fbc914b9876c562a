/* A column of a tuple descriptor, which is also the fixed part of a row of pg_attribute. */
#ifndef WORKER_WORKLOADS_COLUMNS_H
#define WORKER_WORKLOADS_COLUMNS_H

#include "worker/workloads/tuples.h"

#define COLUMN_NAME "customer_id"

enum {
    BEFORE_COLUMN_NAME = 4, /* attrelid */
    AFTER_COLUMN_NAME = 32  /* atttypid to attcollation */
};

static inline size_t column_name_width(void)
{
    return names_width(1, sizeof COLUMN_NAME - 1);
}

static inline size_t column_width(void)
{
    return BEFORE_COLUMN_NAME + column_name_width() + AFTER_COLUMN_NAME;
}

/* The first and the last of the fields behind the name. */
struct column_type {
    uint32_t oid, collation;
};

/* Out of line, as the server's functions are, with a width that the compiler does not know. */
void fill_column(char *column, size_t name_width, struct column_type type);

/* Here the compiler knows the width, as it does in the server. */
void fill_unnamed_column(char *column, struct column_type type);

static inline struct column_type type_of_column(const char *column)
{
    const char *after = column + BEFORE_COLUMN_NAME + column_name_width();
    struct column_type type;
    memcpy(&type.oid, after, sizeof type.oid);
    memcpy(&type.collation, after + AFTER_COLUMN_NAME - sizeof type.collation,
           sizeof type.collation);
    return type;
}

#endif
