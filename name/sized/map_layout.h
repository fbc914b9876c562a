/*
 * The map in memory.
 *
 * The index is an open-addressed array of groups. A group has 14 one-byte tags, compared at once,
 * and a cache line of 32-bit references. The tags lie in an array of their own, small enough to
 * stay cached, so that most misses touch nothing else. A group records what overflowed from it,
 * which ends searches early and makes tombstones needless.
 *
 * Entries lie in chunks that never move: the value, a header, and just as much text as there is.
 */
#ifndef PGNAME_MAP_LAYOUT_H
#define PGNAME_MAP_LAYOUT_H

#include "sized/path.h"

enum {
    MAP_GROUP_TAGS = 14,
    MAP_GROUP_LOAD = 12,  /* entries per group at which the index doubles */
    MAP_GROUP_SLOTS = 16, /* references per group, two of them unused */
    MAP_ALIGNMENT = 8,
    MAP_OFFSET_BITS = 13, /* a reference is a chunk number and an offset in units of 8 bytes */
    MAP_FREE_BIT = 0x8000,
    MAP_BATCH = 64,
    MAP_GROUPS_ALL_CACHED = 512, /* with their entries, they fit a CPU's second level */
};

#define MAP_NO_ENTRY UINT32_MAX

struct map_group {
    uint8_t tags[MAP_GROUP_TAGS]; /* 0 marks an empty slot */
    uint8_t overflow_count;       /* entries that passed this group by; sticks at 255 */
    uint8_t overflow_filter;      /* a bit for the tag of each */
};

struct map_entry {
    uint32_t hash; /* in a free entry, the next free one of its size */
    uint32_t scope;
    uint16_t length; /* with MAP_FREE_BIT in a free entry */
    char text[];
};

struct map_index {
    struct map_group *groups;
    uint32_t *references;
    size_t mask;
    void *memory;
};

struct map_chunk {
    char *memory;
    uint32_t used, size;
};

struct PGNAME_SIZED(pgname_map) {
    struct map_index index;
    struct map_chunk *chunks;
    uint64_t lane_keys[PGNAME_BLOCK / 8];
    size_t value_bytes;
    size_t count, chunk_count, chunk_capacity;
    _Atomic uint32_t no_entry_before; /* a reference, where iterating may start */
    pgname_map_options options;
    uint32_t free_entries[PGNAME_DATALEN / MAP_ALIGNMENT + 4]; /* by size */
};

/* For text that fits. Pads only the block that holds the terminator: no search looks further. */
PGNAME_INLINE const pgname *map_key_from_text(pgname *name, const char *text, size_t length)
{
    const size_t last_block = length / PGNAME_BLOCK * PGNAME_BLOCK;
    const size_t rest = PGNAME_DATALEN - last_block;
    if (PGNAME_DATALEN >= PGNAME_BLOCK && rest >= PGNAME_BLOCK)
        memset(name->data + last_block, 0, PGNAME_BLOCK);
    else
        memset(name->data + last_block, 0, rest);
    if (length > 0)
        memcpy(name->data, text, length);
    return name;
}

PGNAME_INLINE uint8_t map_tag(uint32_t hash)
{
    const uint32_t tag = hash >> 24;
    return (uint8_t)(tag > 1 ? tag : 1);
}

PGNAME_INLINE uint8_t map_filter_bit(uint32_t hash)
{
    return (uint8_t)(1U << (hash >> 29));
}

PGNAME_INLINE bool map_may_have_overflowed(const struct map_group *group, uint32_t hash)
{
    return (group->overflow_filter & map_filter_bit(hash)) != 0;
}

PGNAME_INLINE size_t map_chunk_of(uint32_t reference)
{
    return reference >> MAP_OFFSET_BITS;
}

PGNAME_INLINE size_t map_offset_of(uint32_t reference)
{
    return (size_t)(reference & ((1U << MAP_OFFSET_BITS) - 1)) * MAP_ALIGNMENT;
}

PGNAME_INLINE char *map_value_at(const pgname_map *map, uint32_t reference)
{
    return map->chunks[map_chunk_of(reference)].memory + map_offset_of(reference);
}

PGNAME_INLINE struct map_entry *map_entry_of(const pgname_map *map, char *value)
{
    return (struct map_entry *)(void *)(value + map->value_bytes);
}

PGNAME_INLINE size_t map_aligned(size_t size)
{
    return (size + MAP_ALIGNMENT - 1) & ~(size_t)(MAP_ALIGNMENT - 1);
}

PGNAME_INLINE size_t map_key_bytes(size_t length)
{
    return map_aligned(offsetof(struct map_entry, text) + length + 1);
}

PGNAME_INLINE uint32_t *map_free_list(pgname_map *map, size_t length)
{
    return &map->free_entries[map_key_bytes(length) / MAP_ALIGNMENT];
}

PGNAME_INLINE void map_free_entry(pgname_map *map, struct map_entry *entry, uint32_t reference,
                                  size_t length)
{
    uint32_t *free_list = map_free_list(map, length);
    entry->hash = *free_list;
    entry->length = (uint16_t)(length | MAP_FREE_BIT);
    *free_list = reference;
    map->count--;
}

/* In each group that an entry passed on its way to `holder`. */
PGNAME_INLINE void map_forget_overflow(const struct map_index *index, uint32_t hash, size_t holder)
{
    for (size_t at = hash & index->mask, step = 1; at != holder; at = (at + step++) & index->mask) {
        struct map_group *passed = &index->groups[at];
        if (passed->overflow_count < UINT8_MAX && --passed->overflow_count == 0)
            passed->overflow_filter = 0;
    }
}

#endif
