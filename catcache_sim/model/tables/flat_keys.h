/*
 * The keys of the table `flat`. A shape is a cache's list of types of key. Where it is a constant,
 * hashing and comparing are straight code with no call through a pointer. The hash is still the
 * catcache's own, since invalidations come by that.
 */
#ifndef MODEL_TABLES_FLAT_KEYS_H
#define MODEL_TABLES_FLAT_KEYS_H

#include "model/table.h"

#ifdef TABLE_KEY_IS_BINARY

enum key_shape {
    USUAL_SHAPE
};
#define EACH_SHAPE(DO) DO(USUAL_SHAPE)

#define key_shape_of(context) USUAL_SHAPE
#define has_only_integers(shape) ((void)(shape), false)
#define shaped_key_digest(key, shape) ((void)(key), (void)(shape), 0)
#define shaped_key_hash(context, key, shape) table_key_hash(context, key)
#define shaped_key_matches(context, entry, key, shape) table_key_matches(context, entry, key)

#else

#include "model/tables/flat_values.h"

/* A shape has a digit for each key, and the first key's is the lowest. */
enum {
    NO_KEY,
    INTEGER,
    NAME,
    BYTES,
    TYPE_COUNT
};
#define SHAPE(a, b, c, d) ((a) + TYPE_COUNT * ((b) + TYPE_COUNT * ((c) + TYPE_COUNT * (d))))

enum key_shape {
    ANY_SHAPE, /* through the context's pointers */
    USUAL_SHAPE = SHAPE(INTEGER, NO_KEY, NO_KEY, NO_KEY),
    TWO_INTEGERS = SHAPE(INTEGER, INTEGER, NO_KEY, NO_KEY),
    THREE_INTEGERS = SHAPE(INTEGER, INTEGER, INTEGER, NO_KEY),
    FOUR_INTEGERS = SHAPE(INTEGER, INTEGER, INTEGER, INTEGER),
    NAME_ALONE = SHAPE(NAME, NO_KEY, NO_KEY, NO_KEY),
    NAME_IN_SCHEMA = SHAPE(NAME, INTEGER, NO_KEY, NO_KEY),
    NAME_IN_PARENT = SHAPE(INTEGER, NAME, NO_KEY, NO_KEY),
    FUNCTION_SIGNATURE = SHAPE(NAME, BYTES, INTEGER, NO_KEY),
    OPERATOR_SIGNATURE = SHAPE(NAME, INTEGER, INTEGER, INTEGER),
};

#define EACH_SHAPE(DO)                                                                             \
    DO(ANY_SHAPE)                                                                                  \
    DO(USUAL_SHAPE)                                                                                \
    DO(TWO_INTEGERS)                                                                               \
    DO(THREE_INTEGERS)                                                                             \
    DO(FOUR_INTEGERS)                                                                              \
    DO(NAME_ALONE)                                                                                 \
    DO(NAME_IN_SCHEMA)                                                                             \
    DO(NAME_IN_PARENT)                                                                             \
    DO(FUNCTION_SIGNATURE)                                                                         \
    DO(OPERATOR_SIGNATURE)

#define EACH_KEY(i) _Pragma("GCC unroll 4") for (uint32_t i = 0; (i) < MAX_KEYS; (i)++)

static inline enum key_shape key_shape_of(const table_context *context)
{
    unsigned types[MAX_KEYS] = {NO_KEY};
    for (uint32_t i = 0; i < context->count; i++) {
        if (context->hash[i] == integer_key_hash)
            types[i] = INTEGER;
        else if (context->hash[i] == name_key_hash)
            types[i] = NAME;
        else if (context->hash[i] == bytes_key_hash)
            types[i] = BYTES;
        else
            return ANY_SHAPE;
    }
#define TRY_SHAPE(shape)                                                                           \
    if (SHAPE(types[0], types[1], types[2], types[3]) == (shape))                                  \
        return shape;
    EACH_SHAPE(TRY_SHAPE)
    return ANY_SHAPE;
}

TABLE_INLINE unsigned type_in(enum key_shape shape, unsigned position)
{
    return ((unsigned)shape >> 2 * position) % TYPE_COUNT;
}

TABLE_INLINE bool has_only_integers(enum key_shape shape)
{
    return shape != ANY_SHAPE && (shape | FOUR_INTEGERS) == FOUR_INTEGERS;
}

/* Of integers. Keys that differ may share it, and those that are near each other rarely do. */
TABLE_INLINE uint32_t shaped_key_digest(const table_key *key, enum key_shape shape)
{
    uint32_t digest = 0;
    EACH_KEY (i)
        if (type_in(shape, i) != NO_KEY)
            digest = 9 * digest + (uint32_t)key->values[i].integer;
    return digest;
}

TABLE_INLINE uint32_t typed_hash(unsigned type, datum key)
{
    if (type == INTEGER)
        return murmur_finish((uint32_t)key.integer);
    return type == NAME ? name_key_hash(key) : quick_bytes_hash(key);
}

TABLE_INLINE bool typed_equal(unsigned type, datum stored, datum wanted)
{
    if (type == INTEGER)
        return (uint32_t)stored.integer == (uint32_t)wanted.integer;
    return type == NAME ? quick_name_equal(stored, wanted) : quick_bytes_equal(stored, wanted);
}

TABLE_INLINE uint32_t shaped_key_hash(const table_context *context, const table_key *key,
                                      enum key_shape shape)
{
    if (shape == ANY_SHAPE)
        return table_key_hash(context, key);
    uint32_t hash = 0;
    EACH_KEY (i)
        if (type_in(shape, i) != NO_KEY)
            hash ^= rotate_left(typed_hash(type_in(shape, i), key->values[i]), 8 * i);
    return hash;
}

TABLE_INLINE bool shaped_key_matches(const table_context *context, const table_entry *entry,
                                     const table_key *key, enum key_shape shape)
{
    if (shape == ANY_SHAPE)
        return table_key_matches(context, entry, key);
    if (!has_only_integers(shape))
        prefetch_keys_in_row(entry, shape == FUNCTION_SIGNATURE);
    EACH_KEY (i)
        if (type_in(shape, i) != NO_KEY &&
            !typed_equal(type_in(shape, i), entry->key.values[i], key->values[i]))
            return false;
    return !entry->dead;
}

#endif
#endif
