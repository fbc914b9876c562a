/*
 * A table on libpgname's map. It models nothing in PostgreSQL; it shows what could be gained.
 *
 * A key with a name is found through a map of names and scopes, without the catcache's own hash.
 * Invalidation comes by that hash, so a second index holds every entry by hash, and serves the keys
 * that have no name. An insertion or removal pays for both.
 */
#include "model/table.h"

#include "model/chains.h"
#include "model/chunk_size.h"

#include <pgname/map.h>

struct node {
    struct chain_node chain;
    struct node *next_in_scope; /* equal keys, and keys whose scope is a shared digest */
    table_entry entry;
};

struct table {
    pgname_map *by_name; /* of struct node * */
    const table_context *context;
    struct chains by_hash;
    struct arena *arena;
};

const bool table_can_extend_entries = true;

#ifndef TABLE_KEY_MAY_HAVE_NAME
#define table_key_name(context, key) ((const pgname *)NULL)
#define table_key_scope(context, key) 0
#define table_key_matches_within_scope table_key_matches
#endif

static void *allocate_for_map(size_t size, void *arena)
{
    return arena_allocate(arena, size);
}

static void release_for_map(void *memory, size_t size, void *arena)
{
    (void)size;
    arena_free(arena, memory);
}

static table_entry *entry_in(struct chain_node *chain)
{
    return chain != NULL ? &CONTAINER_OF(chain, struct node, chain)->entry : NULL;
}

struct table *table_create(struct arena *arena, const table_context *context, size_t size_hint)
{
    struct table *table = arena_allocate(arena, sizeof *table);
    if (table == NULL)
        return NULL;
    const pgname_map_options options = {.value_size = sizeof(struct node *),
                                        .allocate = allocate_for_map,
                                        .release = release_for_map,
                                        .context = arena};
    *table =
        (struct table){.by_name = pgname_map_create(&options), .context = context, .arena = arena};
    return table->by_name && chains_resize(&table->by_hash, arena, next_power_of_two(size_hint))
               ? table
               : NULL;
}

table_entry *table_next_with_hash(struct table *table, uint32_t hash, table_entry *previous)
{
    struct chain_node *after = previous ? &CONTAINER_OF(previous, struct node, entry)->chain : NULL;
    return entry_in(chains_next_with_hash(&table->by_hash, hash, after));
}

table_entry *table_find(struct table *table, const table_key *key, uint32_t *hash_if_absent)
{
    const pgname *name = table_key_name(table->context, key);
    if (name != NULL) {
        struct node **first =
            pgname_map_find(table->by_name, name, table_key_scope(table->context, key));
        for (struct node *node = first ? *first : NULL; node != NULL; node = node->next_in_scope)
            if (table_key_matches_within_scope(table->context, &node->entry, key))
                return &node->entry;
    }
    *hash_if_absent = table_key_hash(table->context, key);
    table_entry *entry = NULL;
    while (name == NULL && (entry = table_next_with_hash(table, *hash_if_absent, entry)) != NULL)
        if (table_key_matches(table->context, entry, key))
            break;
    return entry;
}

table_entry *table_enter(struct table *table, const table_key *key, bool *found)
{
    uint32_t hash;
    table_entry *entry = table_find(table, key, &hash);
    *found = entry != NULL;
    return *found ? entry : table_add(table, key, hash, 0);
}

table_entry *table_add(struct table *table, const table_key *key, uint32_t hash, size_t extra)
{
    struct node *node = arena_allocate(table->arena, sizeof *node + extra);
    if (node == NULL)
        return NULL;
    *node = (struct node){.entry.key = *key};
    const pgname *name = table_key_name(table->context, key);
    if (name != NULL) {
        struct node **first =
            pgname_map_insert(table->by_name, name, table_key_scope(table->context, key), NULL);
        if (first == NULL) {
            arena_free(table->arena, node);
            return NULL;
        }
        node->next_in_scope = *first;
        *first = node;
    }
    chains_add(&table->by_hash, &node->chain, hash);
    if (chains_are_crowded(&table->by_hash))
        chains_resize(&table->by_hash, table->arena, 2 * table->by_hash.size);
    return &node->entry;
}

void table_remove(struct table *table, table_entry *entry)
{
    struct node *node = CONTAINER_OF(entry, struct node, entry);
    const pgname *name = table_key_name(table->context, &entry->key);
    if (name != NULL) {
        const uint32_t scope = table_key_scope(table->context, &entry->key);
        struct node **const first = pgname_map_find(table->by_name, name, scope), **link = first;
        while (*link != node)
            link = &(*link)->next_in_scope;
        *link = node->next_in_scope;
        if (*first == NULL)
            pgname_map_delete(table->by_name, name, scope);
    }
    chains_remove(&table->by_hash, &node->chain);
    arena_free(table->arena, node);
}

table_entry *table_next(struct table *table, struct table_cursor *cursor)
{
    return entry_in(chains_next(&table->by_hash, &cursor->position, &cursor->next));
}

/* The library keeps its buckets to itself. */
void table_measure(struct table *table, struct table_shape *shape)
{
    shape->members += table->by_hash.count;
}
