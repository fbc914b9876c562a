/*
 * A table on libpgname's map. It models nothing in PostgreSQL; it shows what could be gained.
 *
 * A key with a name is found through a map of names and scopes, without the catcache's own hash.
 * Invalidation comes by that hash, so a second index holds every entry by hash, and serves the keys
 * that have no name. A removed entry's name stays in the map for a while: removing then needs no
 * search, and an invalidated row is usually loaded again.
 */
#include "model/table.h"

#include "layout/chunk_size.h"
#include "model/chains.h"

#include <pgname/map.h>
#include <string.h>

/*
 * The first node of a name and scope is the map's value itself, which saves a search one cache
 * miss. Others, with equal keys or a shared digest for a scope, are allocated and hang from it.
 */
struct node {
    struct chain_node chain;
    struct node *next_in_scope;
    table_entry entry;
    bool is_first;
    bool in_use; /* only a first node can be vacant */
};

struct table {
    pgname_map *by_name; /* of struct node */
    const table_context *context;
    struct chains by_hash;
    struct arena *arena;
};

const bool table_can_extend_entries = false;

#ifndef TABLE_KEY_MAY_HAVE_NAME
#define table_key_name(context, key) ((void)(key), (const pgname *)NULL)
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

/* A key's name may be a bare string, so it is never handed to the map as a pgname. */
static struct node *first_in_scope(const struct table *table, const table_key *key)
{
    const pgname *name = table_key_name(table->context, key);
    if (name == NULL)
        return NULL;
    return pgname_map_find_cstring(table->by_name, name->data,
                                   table_key_scope(table->context, key));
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
    const pgname_map_options options = {.value_size = sizeof(struct node),
                                        .allocate = allocate_for_map,
                                        .release = release_for_map,
                                        .context = arena};
    *table =
        (struct table){.by_name = pgname_map_create(&options), .context = context, .arena = arena};
    if (table->by_name == NULL)
        return NULL;
    return chains_resize(&table->by_hash, arena, next_power_of_two(size_hint)) ? table : NULL;
}

table_entry *table_next_with_hash(struct table *table, uint32_t hash, table_entry *previous)
{
    struct chain_node *after = previous ? &CONTAINER_OF(previous, struct node, entry)->chain : NULL;
    return entry_in(chains_next_with_hash(&table->by_hash, hash, after));
}

TABLE_INLINE table_entry *find_with_key_count(struct table *table, const table_key *key,
                                              uint32_t count, uint32_t *hash_if_absent)
{
    const uint32_t hash = table_key_hash_with_count(table->context, key, count);
    *hash_if_absent = hash;
    if (table_key_name(table->context, key) != NULL)
        return NULL; /* the map has been searched */
    for (struct chain_node *node = NULL;
         (node = chains_next_with_hash(&table->by_hash, hash, node)) != NULL;)
        if (table_key_matches_with_count(table->context, entry_in(node), key, count))
            return entry_in(node);
    return NULL;
}

#include "model/tables/find_by_key_count.h"

/* Out of line, so that a search by name need not save the registers that this uses. */
__attribute__((noinline)) static table_entry *find_by_hash(struct table *table,
                                                           const table_key *key, uint32_t *hash)
{
    return find_by_key_count(table, key, hash);
}

table_entry *table_find(struct table *table, const table_key *key, uint32_t *hash_if_absent)
{
    for (struct node *node = first_in_scope(table, key); node != NULL; node = node->next_in_scope)
        if (node->in_use && table_key_matches_within_scope(table->context, &node->entry, key))
            return &node->entry;
    return find_by_hash(table, key, hash_if_absent);
}

table_entry *table_enter(struct table *table, const table_key *key, bool *found)
{
    uint32_t hash;
    table_entry *entry = table_find(table, key, &hash);
    *found = entry != NULL;
    return *found ? entry : table_add(table, key, hash, 0);
}

static void forget_vacant_names(struct table *table)
{
    for (pgname_map_iterator at = {0}; pgname_map_next(table->by_name, &at);) {
        const struct node *first = at.value;
        if (!first->in_use && first->next_in_scope == NULL)
            pgname_map_delete_text(table->by_name, at.name, at.length, at.scope);
    }
}

table_entry *table_add(struct table *table, const table_key *key, uint32_t hash, size_t extra)
{
    (void)extra;
    const pgname *name = table_key_name(table->context, key);
    struct node *first = first_in_scope(table, key);
    if (name != NULL && first == NULL) {
        if (pgname_map_count(table->by_name) > table->by_hash.count + table->by_hash.size)
            forget_vacant_names(table);
        first = pgname_map_insert_text(table->by_name, name->data, strlen(name->data),
                                       table_key_scope(table->context, key), NULL);
        if (first == NULL)
            return NULL;
    }
    struct node *node =
        first != NULL && !first->in_use ? first : arena_allocate(table->arena, sizeof *node);
    if (node == NULL)
        return NULL;
    *node = (struct node){.next_in_scope = first ? first->next_in_scope : NULL,
                          .entry.key = *key,
                          .is_first = node == first,
                          .in_use = true};
    if (first != NULL && first != node)
        first->next_in_scope = node;
    chains_add(&table->by_hash, &node->chain, hash);
    if (chains_are_crowded(&table->by_hash))
        chains_resize(&table->by_hash, table->arena, 2 * table->by_hash.size);
    return &node->entry;
}

void table_remove(struct table *table, table_entry *entry)
{
    struct node *node = CONTAINER_OF(entry, struct node, entry);
    chains_remove(&table->by_hash, &node->chain);
    node->in_use = false;
    if (node->is_first)
        return;
    for (struct node *before = first_in_scope(table, &entry->key); before != NULL;
         before = before->next_in_scope)
        if (before->next_in_scope == node)
            before->next_in_scope = node->next_in_scope;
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
