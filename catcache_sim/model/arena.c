/*
 * Models aset.c, the general allocator: chunks rounded up to a power of two behind an 8-byte
 * header, cut from blocks that double from 8 KiB to 8 MiB, and reused within their size class.
 * Large requests get a block of their own. Entries therefore lie as far apart as in a server.
 *
 * Left out: child contexts, resetting, reallocation, and the other users of the server's cache
 * context, whose chunks would lie between ours.
 */
#include "model/arena.h"

#include "layout/chunk_size.h"
#include "support/fail.h"

#include <stdint.h>
#include <stdlib.h>

enum {
    READ_AHEAD = 64,  /* a comparison may read so much, even of a shorter variable-length name */
    SIZE_CLASSES = 14 /* by the payload's logarithm, which is 13 for LARGEST_CHUNK */
};

struct block {
    struct block *previous, *next;
};

struct chunk {
    uint64_t size;
    struct chunk *next_free; /* where the payload starts */
};

struct arena {
    struct block blocks;
    char *unused;
    size_t unused_bytes, next_block_size, used_bytes;
    struct chunk *free_chunks[SIZE_CLASSES];
};

struct arena *arena_create(void)
{
    struct arena *arena = allocate_zeroed(1, sizeof *arena);
    arena->blocks = (struct block){&arena->blocks, &arena->blocks};
    arena->next_block_size = FIRST_CONTEXT_BLOCK;
    return arena;
}

void arena_destroy(struct arena *arena)
{
    for (struct block *block = arena->blocks.next, *next; block != &arena->blocks; block = next) {
        next = block->next;
        free(block);
    }
    free(arena);
}

static char *add_block(struct arena *arena, size_t size)
{
    struct block *block = must_have(malloc(size + READ_AHEAD));
    *block = (struct block){&arena->blocks, arena->blocks.next};
    block->next->previous = block;
    arena->blocks.next = block;
    return (char *)block + BLOCK_HEADER;
}

static struct chunk **free_list_for(struct arena *arena, size_t size)
{
    return &arena->free_chunks[__builtin_ctzll(size - CHUNK_HEADER)];
}

static void add_free_chunk(struct arena *arena, struct chunk *chunk)
{
    struct chunk **list = free_list_for(arena, chunk->size);
    chunk->next_free = *list;
    *list = chunk;
}

static struct chunk *cut_chunk(struct arena *arena, size_t size)
{
    struct chunk *chunk = (void *)arena->unused;
    chunk->size = size;
    arena->unused += size;
    arena->unused_bytes -= size;
    return chunk;
}

/* AllocSetAllocFromNewBlock */
__attribute__((noinline)) static void start_block(struct arena *arena, size_t wanted)
{
    for (size_t payload = LARGEST_CHUNK; payload >= SMALLEST_CHUNK; payload /= 2)
        while (arena->unused_bytes >= payload + CHUNK_HEADER)
            add_free_chunk(arena, cut_chunk(arena, payload + CHUNK_HEADER));

    size_t size = arena->next_block_size;
    if (arena->next_block_size < LARGEST_CONTEXT_BLOCK)
        arena->next_block_size *= 2;
    while (size < wanted + BLOCK_HEADER)
        size *= 2;
    arena->unused = add_block(arena, size);
    arena->unused_bytes = size - BLOCK_HEADER;
}

/* AllocSetAlloc */
void *arena_allocate(struct arena *arena, size_t request)
{
    const size_t size = chunk_size(request);
    struct chunk *chunk;
    if (request > LARGEST_CHUNK) {
        chunk = (void *)add_block(arena, size);
        chunk->size = size;
    } else if (*free_list_for(arena, size) != NULL) {
        chunk = *free_list_for(arena, size);
        *free_list_for(arena, size) = chunk->next_free;
    } else {
        if (arena->unused_bytes < size)
            start_block(arena, size);
        chunk = cut_chunk(arena, size);
    }
    arena->used_bytes += size;
    return (char *)chunk + CHUNK_HEADER;
}

/* AllocSetFree */
void arena_free(struct arena *arena, void *memory)
{
    struct chunk *chunk = (void *)((char *)memory - CHUNK_HEADER);
    arena->used_bytes -= chunk->size;
    if (chunk->size <= LARGEST_CHUNK + CHUNK_HEADER) {
        add_free_chunk(arena, chunk);
        return;
    }
    struct block *block = (void *)((char *)chunk - BLOCK_HEADER);
    block->previous->next = block->next;
    block->next->previous = block->previous;
    free(block);
}

size_t arena_used_bytes(const struct arena *arena)
{
    return arena->used_bytes;
}
