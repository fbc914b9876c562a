/* Memory that is freed all at once. Start from zeros. */
#ifndef SUPPORT_REGION_H
#define SUPPORT_REGION_H

#include "support/fail.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct region {
    struct region_block {
        struct region_block *next;
        max_align_t memory[];
    } * blocks;
    char *unused;
    size_t bytes, unused_bytes;
};

/* The memory is zeroed. */
static inline void *region_allocate(struct region *region, size_t size)
{
    enum {
        BLOCK_BYTES = 64 << 10,
        ALIGNMENT = 8
    };
    size = size > 0 ? (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT : ALIGNMENT;
    if (size > region->unused_bytes) {
        region->unused_bytes = size > BLOCK_BYTES ? size : BLOCK_BYTES;
        struct region_block *block = allocate_zeroed(1, sizeof *block + region->unused_bytes);
        region->bytes += region->unused_bytes;
        block->next = region->blocks;
        region->blocks = block;
        region->unused = (char *)block->memory;
    }
    void *memory = region->unused;
    region->unused += size;
    region->unused_bytes -= size;
    return memory;
}

static inline char *region_text(struct region *region, const char *text, size_t length)
{
    return memcpy(region_allocate(region, length + 1), text, length);
}

static inline char *region_format(struct region *region, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    char *text = region_allocate(region, size);
    vsnprintf(text, size, format, again);
    va_end(again);
    return text;
}

/* Returns the array, moved if need be, with room for one more. It must have grown only by this. */
static inline void *region_extend(struct region *region, void *items, size_t count, size_t size)
{
    if ((count & (count - 1)) != 0)
        return items;
    void *larger = region_allocate(region, (count > 0 ? 2 * count : 1) * size);
    return items != NULL ? memcpy(larger, items, count * size) : larger;
}

/* As APPEND. */
#define REGION_APPEND(region, array, count, ...)                                                   \
    ((array) = region_extend(region, array, count, sizeof(__typeof__(*(array)))),                  \
     (array)[count] = (__VA_ARGS__), (count)++)

static inline void region_free(struct region *region)
{
    for (struct region_block *block = region->blocks, *next; block != NULL; block = next) {
        next = block->next;
        free(block);
    }
    *region = (struct region){0};
}

#endif
