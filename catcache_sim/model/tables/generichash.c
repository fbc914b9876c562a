/*
 * Models generichash, proposed in 2021 and never committed. An 8-byte bucket holds the hash and an
 * index into segments of entries that never move. A scan visits only segments that hold something,
 * so its cost follows the live entries and not the table's peak. robin_hood.h has the probing.
 *
 * This follows the proposal's description. The segment size and the list of occupied segments are
 * our choices, and empty segments are kept for reuse.
 */
#include "model/tables/hashed_entry.h"

#include <string.h>

enum {
    SEGMENT_ENTRIES = 64
};

struct bucket {
    uint32_t hash;
    uint32_t index;
};

#define EMPTY_BUCKET ((struct bucket){.index = UINT32_MAX})

struct segment {
    uint64_t used_bits;
    struct link occupied; /* linked while any bit is set */
    struct segment *next_with_room;
    uint32_t number;
    struct hashed_entry entries[SEGMENT_ENTRIES];
};

struct store {
    struct segment **segments;
    size_t count, capacity;
    struct segment *with_room;
    struct link occupied;
};

const bool table_can_extend_entries = false;

static inline bool bucket_is_used(const struct bucket *bucket)
{
    return bucket->index != UINT32_MAX;
}

static inline table_entry *store_entry(const struct store *store, const struct bucket *bucket)
{
    return &store->segments[bucket->index / SEGMENT_ENTRIES]
                ->entries[bucket->index % SEGMENT_ENTRIES]
                .entry;
}

static bool add_segment(struct store *store, struct arena *arena)
{
    if (store->count == store->capacity) {
        const size_t capacity = store->capacity == 0 ? 4 : 2 * store->capacity;
        struct segment **segments = arena_allocate(arena, capacity * sizeof(struct segment *));
        if (segments == NULL)
            return false;
        if (store->segments == NULL) {
            links_init(&store->occupied, 1);
        } else {
            memcpy(segments, store->segments, store->count * sizeof(struct segment *));
            arena_free(arena, store->segments);
        }
        store->segments = segments;
        store->capacity = capacity;
    }
    struct segment *segment = arena_allocate(arena, sizeof *segment);
    if (segment == NULL)
        return false;
    segment->used_bits = 0;
    segment->next_with_room = NULL;
    segment->number = (uint32_t)store->count;
    store->segments[store->count++] = segment;
    store->with_room = segment;
    return true;
}

static table_entry *store_take(struct store *store, struct arena *arena, struct bucket *bucket,
                               size_t extra)
{
    (void)extra;
    if (store->with_room == NULL && !add_segment(store, arena))
        return NULL;
    struct segment *segment = store->with_room;
    const uint32_t place = (uint32_t)__builtin_ctzll(~segment->used_bits);
    if (segment->used_bits == 0)
        link_push_front(&store->occupied, &segment->occupied);
    segment->used_bits |= UINT64_C(1) << place;
    if (segment->used_bits == UINT64_MAX)
        store->with_room = segment->next_with_room;
    bucket->index = segment->number * SEGMENT_ENTRIES + place;
    return &segment->entries[place].entry;
}

static void store_release(struct store *store, struct arena *arena, const struct bucket *bucket)
{
    (void)arena;
    struct segment *segment = store->segments[bucket->index / SEGMENT_ENTRIES];
    if (segment->used_bits == UINT64_MAX) {
        segment->next_with_room = store->with_room;
        store->with_room = segment;
    }
    segment->used_bits &= ~(UINT64_C(1) << bucket->index % SEGMENT_ENTRIES);
    if (segment->used_bits == 0)
        link_remove(&segment->occupied);
}

#include "model/tables/robin_hood.h"

/* A segment that a removal has just emptied is unlinked, but still points to its successor. */
table_entry *table_next(struct table *table, struct table_cursor *cursor)
{
    if (table->members == 0)
        return NULL;
    struct link *link = cursor->started ? cursor->next : table->store.occupied.next;
    for (size_t from = cursor->position; link != &table->store.occupied;
         link = link->next, from = 0) {
        struct segment *segment = CONTAINER_OF(link, struct segment, occupied);
        const uint64_t ahead = from < SEGMENT_ENTRIES ? segment->used_bits >> from : 0;
        if (ahead != 0) {
            const size_t place = from + (size_t)__builtin_ctzll(ahead);
            *cursor = (struct table_cursor){.started = true, .position = place + 1, .next = link};
            return &segment->entries[place].entry;
        }
    }
    return NULL;
}
