/*
 * A call goes straight from the caller to the chosen path's function, in one jump. The library
 * exports these same definitions, for whoever takes an address or does not use this header.
 */
#ifndef PGNAME_CALLS_H
#define PGNAME_CALLS_H

struct PGNAME_SIZED(pgname_map);
struct pgn_map_search;

/* Compiled programs hold these offsets, so add only at the end. */
struct pgn_calls {
    size_t (*length)(const pgname *);
    bool (*equal)(const pgname *, const pgname *);
    int (*compare)(const pgname *, const pgname *);
    uint32_t (*hash)(const pgname *);
    uint64_t (*hash_extended)(const pgname *, uint64_t);
    uint64_t (*hash_fast)(const pgname *, uint64_t);
    uint32_t (*hash_cstring)(const char *);
    uint64_t (*hash_fast_cstring)(const char *, uint64_t);
    bool (*equal_cstring)(const pgname *, const char *);
    void *(*map_find)(const struct PGNAME_SIZED(pgname_map) *, const pgname *, uint32_t);
    void *(*map_find_cstring)(const struct PGNAME_SIZED(pgname_map) *, const char *, uint32_t);
    void *(*map_search)(const struct PGNAME_SIZED(pgname_map) *, const pgname *, uint32_t,
                        struct pgn_map_search *);
    bool (*map_delete)(struct PGNAME_SIZED(pgname_map) *, const pgname *, uint32_t);
    void (*map_find_batch)(const struct PGNAME_SIZED(pgname_map) *, const pgname *const *,
                           const uint32_t *, size_t, void **);
};

/* Where the chosen table is named. A constant, since a linker may give a program its own copy. */
PGN_DATA extern const struct pgn_calls *const *const PGNAME_SIZED(pgname_calls);

/* The tables are constants, so there is nothing to acquire. */
#define PGN_CALLS __atomic_load_n(PGNAME_SIZED(pgname_calls), __ATOMIC_RELAXED)

#ifndef PGN_CALL
#define PGN_CALL extern __inline__ __attribute__((gnu_inline))
#endif

PGN_CALL size_t pgname_length(const pgname *name)
{
    return (PGN_CALLS->length)(name);
}

PGN_CALL bool pgname_equal(const pgname *left, const pgname *right)
{
    return (PGN_CALLS->equal)(left, right);
}

PGN_CALL int pgname_compare(const pgname *left, const pgname *right)
{
    return (PGN_CALLS->compare)(left, right);
}

PGN_CALL uint32_t pgname_hash(const pgname *name)
{
    return (PGN_CALLS->hash)(name);
}

PGN_CALL uint64_t pgname_hash_extended(const pgname *name, uint64_t seed)
{
    return (PGN_CALLS->hash_extended)(name, seed);
}

PGN_CALL uint64_t pgname_hash_fast(const pgname *name, uint64_t seed)
{
    return (PGN_CALLS->hash_fast)(name, seed);
}

PGN_CALL uint32_t pgname_hash_cstring(const char *text)
{
    return (PGN_CALLS->hash_cstring)(text);
}

PGN_CALL uint64_t pgname_hash_fast_cstring(const char *text, uint64_t seed)
{
    return (PGN_CALLS->hash_fast_cstring)(text, seed);
}

PGN_CALL bool pgname_equal_cstring(const pgname *name, const char *text)
{
    return (PGN_CALLS->equal_cstring)(name, text);
}

#endif
