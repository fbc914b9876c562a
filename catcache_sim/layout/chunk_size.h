/* What PostgreSQL 18's general allocator charges for a request, header included. */
#ifndef LAYOUT_CHUNK_SIZE_H
#define LAYOUT_CHUNK_SIZE_H

#include <stddef.h>

enum {
    CHUNK_HEADER = 8,              /* MemoryChunk */
    SMALLEST_CHUNK = 8,            /* 1 << ALLOC_MINBITS */
    LARGEST_CHUNK = 8192,          /* ALLOC_CHUNK_LIMIT; a larger request gets a block of its own */
    BLOCK_HEADER = 40,             /* AllocBlockData: five pointers */
    FIRST_CONTEXT_BLOCK = 8 << 10, /* ALLOCSET_DEFAULT_INITSIZE */
    LARGEST_CONTEXT_BLOCK = 8 << 20 /* ALLOCSET_DEFAULT_MAXSIZE */
};

static inline size_t round_up(size_t size, size_t multiple)
{
    return (size + multiple - 1) / multiple * multiple;
}

static inline size_t next_power_of_two(size_t size)
{
    return size <= 1 ? 1 : (size_t)2 << (63 - __builtin_clzll(size - 1));
}

static inline size_t chunk_size(size_t request)
{
    if (request > LARGEST_CHUNK)
        return round_up(request, 8) + BLOCK_HEADER + CHUNK_HEADER;
    return next_power_of_two(request < SMALLEST_CHUNK ? SMALLEST_CHUNK : request) + CHUNK_HEADER;
}

#endif
