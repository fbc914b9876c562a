/*
 * Models what aset.c charges. Left out: chunks that were freed, which stay allocated until they are
 * used again, and the headers of the large context's few blocks.
 */
#include "footprint/census.h"

#include "layout/rows.h"
#include "support/fail.h"
#include "support/text_hash.h"

#include <math.h>
#include <stdlib.h>

enum {
    FIRST_SMALL_BLOCK = 1 << 10,   /* ALLOCSET_SMALL_INITSIZE */
    LARGEST_SMALL_BLOCK = 8 << 10, /* ALLOCSET_SMALL_MAXSIZE */
    SMALL_CHUNK_LIMIT = 1 << 10,   /* allocChunkLimit, with such blocks */
    CONTEXT_HEADER = 200,          /* AllocSetContext, in its first block */
    POINTER = 8
};

static size_t requested_bytes(struct request request, uint32_t size)
{
    const struct held_names names = request.names;
    if (size != VARIABLE_LENGTH)
        return request.other_bytes + names.count * stored_name_width(size);
    /* A struct would point to its names, which lie behind it. */
    const size_t pointers = request.is_struct ? names.count * (size_t)POINTER : 0;
    return request.other_bytes + pointers + variable_names_width(names.count, names.bytes);
}

size_t request_price(struct request request, uint32_t size)
{
    return chunk_size(requested_bytes(request, size));
}

static void charge(struct usage *usage, size_t bytes, size_t count)
{
    double *pool = bytes > LARGEST_CHUNK ? &usage->large : &usage->small;
    *pool += (double)chunk_size(bytes) * (double)count;
}

void census_add_bytes(struct census *census, size_t bytes, size_t count)
{
    charge(&census->fixed, bytes, count);
}

static bool is_same_request(struct request one, struct request other)
{
    return one.other_bytes == other.other_bytes && one.names.count == other.names.count &&
           one.names.bytes == other.names.bytes && one.is_struct == other.is_struct;
}

void census_add(struct census *census, struct request request, size_t count)
{
    if (request.names.count == 0) {
        census_add_bytes(census, request.other_bytes, count);
        return;
    }
    const uint32_t hash = pair_hash(request.other_bytes, request.names.bytes);
    EACH_ID (id, &census->by_content, hash) {
        if (is_same_request(census->requests[id].request, request)) {
            census->requests[id].count += count;
            return;
        }
    }
    id_table_add(&census->by_content, hash, (uint32_t)census->request_count);
    APPEND(census->requests, census->request_count, (struct tallied_request){request, count});
}

void census_free(struct census *census)
{
    free(census->requests);
    id_table_free(&census->by_content);
}

struct usage census_price(const struct census *census, uint32_t size)
{
    struct usage usage = census->fixed;
    for (size_t i = 0; i < census->request_count; i++)
        charge(&usage, requested_bytes(census->requests[i].request, size),
               census->requests[i].count);
    return usage;
}

void usage_add(struct usage *sum, struct usage more, double share)
{
    sum->small += more.small * share;
    sum->large += more.large * share;
    sum->child_used += more.child_used * share;
    sum->child_allocated += more.child_allocated * share;
}

/* The first two blocks are equal and then they double, so their sum doubles too. */
double census_blocks_for(double small_bytes)
{
    if (small_bytes > LARGEST_CONTEXT_BLOCK)
        return ceil(small_bytes / LARGEST_CONTEXT_BLOCK) * LARGEST_CONTEXT_BLOCK;
    return (double)next_power_of_two((size_t)fmax(small_bytes, FIRST_CONTEXT_BLOCK));
}

struct small_context small_context_create(void)
{
    const size_t headers = CONTEXT_HEADER + BLOCK_HEADER;
    return (struct small_context){.used = headers,
                                  .allocated = FIRST_SMALL_BLOCK,
                                  .room = FIRST_SMALL_BLOCK - headers,
                                  .next_block = FIRST_SMALL_BLOCK};
}

static void add_block(struct small_context *context, size_t for_chunk)
{
    size_t block = context->next_block;
    if (block < LARGEST_SMALL_BLOCK)
        context->next_block *= 2;
    while (block < BLOCK_HEADER + for_chunk)
        block *= 2;
    context->allocated += block;
    context->used += BLOCK_HEADER;
    context->room = block - BLOCK_HEADER;
}

void small_context_allocate(struct small_context *context, size_t bytes)
{
    if (bytes > SMALL_CHUNK_LIMIT) {
        const size_t block = BLOCK_HEADER + CHUNK_HEADER + round_up(bytes, 8);
        context->used += block;
        context->allocated += block;
        return;
    }
    if (chunk_size(bytes) > context->room)
        add_block(context, chunk_size(bytes));
    context->used += chunk_size(bytes);
    context->room -= chunk_size(bytes);
}

void small_context_fill(struct small_context *context, size_t bytes)
{
    context->used += bytes;
    while (bytes > context->room) {
        bytes -= context->room;
        add_block(context, 0);
    }
    context->room -= bytes;
}

void census_add_context(struct census *census, const struct small_context *context)
{
    census->fixed.child_used += (double)context->used;
    census->fixed.child_allocated += (double)context->allocated;
}
