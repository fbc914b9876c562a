/*
 * What a backend has asked of the allocator for its caches, in a form that can be priced at any
 * size. A catalog or a trace supplies it.
 */
#ifndef FOOTPRINT_CENSUS_H
#define FOOTPRINT_CENSUS_H

#include "support/id_table.h"

/* In place of a size: each name takes only its own bytes. */
enum {
    VARIABLE_LENGTH = 0
};

struct held_names {
    uint32_t count;
    uint32_t bytes; /* of all their text */
};

/* A request to CacheMemoryContext itself. */
struct request {
    uint32_t other_bytes;
    struct held_names names;
    bool is_struct; /* whose fields cannot move, unlike a row's */
};

/* In bytes. Small chunks are cut from the context's blocks, and a large one is a block. */
struct usage {
    double small, large;
    double child_used, child_allocated;
};

/* Start from zeros. */
struct census {
    struct usage fixed; /* what holds no name */
    struct tallied_request {
        struct request request;
        size_t count;
    } * requests;
    size_t request_count;
    struct id_table by_content;
};

void census_add(struct census *census, struct request request, size_t count);
void census_add_bytes(struct census *census, size_t bytes, size_t count);
void census_free(struct census *census);

/* A child context of ALLOCSET_SMALL_SIZES, as an index or a relation's rules have. */
struct small_context {
    size_t used, allocated, room, next_block;
};

struct small_context small_context_create(void);
void small_context_allocate(struct small_context *context, size_t bytes);

/* Many small chunks, whose headers and rounding are in `bytes` already. */
void small_context_fill(struct small_context *context, size_t bytes);
void census_add_context(struct census *census, const struct small_context *context);

/* `size` is a NAMEDATALEN, or VARIABLE_LENGTH. */
size_t request_price(struct request request, uint32_t size);
struct usage census_price(const struct census *census, uint32_t size);

void usage_add(struct usage *sum, struct usage more, double share);

static inline double usage_used_bytes(struct usage usage)
{
    return usage.small + usage.large + usage.child_used;
}

/* The blocks that CacheMemoryContext has taken, once it has cut so many bytes of small chunks. */
double census_blocks_for(double small_bytes);

#endif
