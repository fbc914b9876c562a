/*
 * The interface of every hash table. A table's source is compiled once for each kind of key, so
 * that it can inline what the original inlines. The kind is a header in keys/: users include it
 * before this one, and a table's source gets it from TABLE_KIND_HEADER. It defines:
 *
 *   table_key, table_entry       an entry has a member `key`
 *   table_context                whatever the next two need besides
 *   table_key_hash(context, key)
 *   table_key_matches(context, entry, key)
 *   table_key_count(context)     how many values a key has. The two functions above also come as
 *                                ..._with_count, which are unrolled if the count is a constant.
 *   TABLE_SYMBOL(name)           keeps the kinds' functions apart
 *
 * An entry never moves. If the arena returns NULL, so does the function that needed the memory,
 * and the table holds what it held before. A table is freed with its arena.
 */
#ifndef MODEL_TABLE_H
#define MODEL_TABLE_H

#ifndef TABLE_SYMBOL
#include TABLE_KIND_HEADER
#endif

#include "model/arena.h"
#include "model/table_shape.h"

#include <stdbool.h>
#include <stdint.h>

#define table_create TABLE_SYMBOL(create)
#define table_find TABLE_SYMBOL(find)
#define table_enter TABLE_SYMBOL(enter)
#define table_add TABLE_SYMBOL(add)
#define table_remove TABLE_SYMBOL(remove)
#define table_next_with_hash TABLE_SYMBOL(next_with_hash)
#define table_next TABLE_SYMBOL(next)
#define table_measure TABLE_SYMBOL(measure)
#define table_can_extend_entries TABLE_SYMBOL(can_extend_entries)

#define TABLE_INLINE __attribute__((always_inline)) static inline
#define TABLE_LIKELY(condition) __builtin_expect((condition), true)

struct table;

/* Start from zeros. The members are the table's to use. */
struct table_cursor {
    bool started;
    size_t position, remaining;
    void *next;
};

struct table *table_create(struct arena *arena, const table_context *context, size_t size_hint);

/* If there is no such entry, returns NULL and stores the key's hash for table_add. */
table_entry *table_find(struct table *table, const table_key *key, uint32_t *hash_if_absent);

/* Find-or-insert. Of a new entry, only the key is set. */
table_entry *table_enter(struct table *table, const table_key *key, bool *found);

/*
 * Inserts without searching, as the catcache does; an equal key may be there already. The entry is
 * followed by `extra` bytes, which must be 0 unless table_can_extend_entries.
 */
table_entry *table_add(struct table *table, const table_key *key, uint32_t hash, size_t extra);
extern const bool table_can_extend_entries;

void table_remove(struct table *table, table_entry *entry);

/* The entries with this hash, starting from NULL. Removing one keeps the order of the others. */
table_entry *table_next_with_hash(struct table *table, uint32_t hash, table_entry *previous);

/* Every entry, then NULL. The entry last returned may be removed; nothing may be inserted. */
table_entry *table_next(struct table *table, struct table_cursor *cursor);

/* Adds this table to the shape. */
void table_measure(struct table *table, struct table_shape *shape);

#endif
