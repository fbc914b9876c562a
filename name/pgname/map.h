/*
 * A hash map keyed by a name and a 32-bit scope, such as the oid of a schema or a table. A value
 * has a fixed size, is aligned to 8 bytes, and stays at its address until it is deleted. Memory
 * follows the names' lengths, not PGNAME_DATALEN.
 */
#ifndef PGNAME_MAP_H
#define PGNAME_MAP_H

#include "pgname.h"

#define pgname_map_create PGNAME_SIZED(pgname_map_create)
#define pgname_map_destroy PGNAME_SIZED(pgname_map_destroy)
#define pgname_map_count PGNAME_SIZED(pgname_map_count)
#define pgname_map_reserve PGNAME_SIZED(pgname_map_reserve)
#define pgname_map_insert PGNAME_SIZED(pgname_map_insert)
#define pgname_map_find PGNAME_SIZED(pgname_map_find)
#define pgname_map_find_cstring PGNAME_SIZED(pgname_map_find_cstring)
#define pgname_map_find_batch PGNAME_SIZED(pgname_map_find_batch)
#define pgname_map_delete PGNAME_SIZED(pgname_map_delete)
#define pgname_map_insert_text PGNAME_SIZED(pgname_map_insert_text)
#define pgname_map_find_text PGNAME_SIZED(pgname_map_find_text)
#define pgname_map_delete_text PGNAME_SIZED(pgname_map_delete_text)
#define pgname_map_next PGNAME_SIZED(pgname_map_next)

#define PGNAME_MAP_MAX_VALUE_SIZE 16384
#define PGNAME_MAP_MAX_ENTRIES 200000000

#ifdef __cplusplus
extern "C" {
#endif

typedef struct PGNAME_SIZED(pgname_map) pgname_map;

typedef struct {
    size_t value_size; /* 0 makes a set */
    uint64_t seed;
    /* Both or neither. `allocate` returns memory aligned to 8 bytes, or NULL. */
    void *(*allocate)(size_t size, void *context);
    void (*release)(void *memory, size_t size, void *context);
    void *context;
} pgname_map_options;

/* Start from a zeroed one. */
typedef struct {
    const char *name; /* zero-terminated, not padded */
    size_t length;
    uint32_t scope;
    void *value;
    size_t chunk, offset; /* private */
} pgname_map_iterator;

/* NULL if memory is short or the options are not valid. No options make a set. */
PGNAME_API pgname_map *pgname_map_create(const pgname_map_options *options);
PGNAME_API void pgname_map_destroy(pgname_map *map);
PGNAME_API size_t pgname_map_count(const pgname_map *map);

/* Sizes the index for `count` entries in all. */
PGNAME_API pgname_status pgname_map_reserve(pgname_map *map, size_t count);

/*
 * Returns the key's value, zeroed if the key is new. `inserted` may be NULL. Returns NULL, with
 * every entry as it was, if memory is short.
 */
PGNAME_API void *pgname_map_insert(pgname_map *map, const pgname *name, uint32_t scope,
                                   bool *inserted);
PGNAME_API void *pgname_map_find(const pgname_map *map, const pgname *name, uint32_t scope);
PGNAME_API bool pgname_map_delete(pgname_map *map, const pgname *name, uint32_t scope);

/* For zero-terminated text, wherever it lies. Text that is too long is not cut, so not found. */
PGNAME_API void *pgname_map_find_cstring(const pgname_map *map, const char *text, uint32_t scope);

/* values[i] = pgname_map_find(map, names[i], scopes[i]), with the cache misses overlapped. */
PGNAME_API void pgname_map_find_batch(const pgname_map *map, const pgname *const *names,
                                      const uint32_t *scopes, size_t count, void **values);

/*
 * The same for UTF-8 text that needs no terminator. It is cut as pgname_set would cut it. Text with
 * a zero byte inside is no name: it is not inserted, found or deleted.
 */
PGNAME_API void *pgname_map_insert_text(pgname_map *map, const char *text, size_t length,
                                        uint32_t scope, bool *inserted);
PGNAME_API void *pgname_map_find_text(const pgname_map *map, const char *text, size_t length,
                                      uint32_t scope);
PGNAME_API bool pgname_map_delete_text(pgname_map *map, const char *text, size_t length,
                                       uint32_t scope);

/*
 * Steps to the next entry; false after the last. Entries may be deleted and inserted meanwhile;
 * those inserted may or may not be visited.
 */
PGNAME_API bool pgname_map_next(const pgname_map *map, pgname_map_iterator *iterator);

/* See inline/calls.h. */
PGN_CALL void *pgname_map_find(const pgname_map *map, const pgname *name, uint32_t scope)
{
    return (PGN_CALLS->map_find)(map, name, scope);
}

PGN_CALL void *pgname_map_find_cstring(const pgname_map *map, const char *text, uint32_t scope)
{
    return (PGN_CALLS->map_find_cstring)(map, text, scope);
}

PGN_CALL bool pgname_map_delete(pgname_map *map, const pgname *name, uint32_t scope)
{
    return (PGN_CALLS->map_delete)(map, name, scope);
}

#ifdef __cplusplus
}
#endif

#endif
