/* How evenly a table's entries are spread, in the terms of simplehash's statistics line. */
#ifndef MODEL_TABLE_SHAPE_H
#define MODEL_TABLE_SHAPE_H

#include <stddef.h>

struct table_shape {
    size_t size; /* buckets or slots; 0 if the table does not tell */
    size_t members;
    size_t total_chain, max_chain;           /* entries passed on the way to each entry */
    size_t total_collisions, max_collisions; /* entries that share a home with an earlier one */
};

/* `sharers` counts the entries with the same home that came before this one. */
static inline void table_shape_add(struct table_shape *shape, size_t distance, size_t sharers)
{
    shape->members++;
    shape->total_chain += distance;
    shape->total_collisions += sharers > 0;
    if (distance > shape->max_chain)
        shape->max_chain = distance;
    if (sharers > shape->max_collisions)
        shape->max_collisions = sharers;
}

#endif
