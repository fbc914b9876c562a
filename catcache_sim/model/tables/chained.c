/*
 * Models the catcache's own table: doubly linked chains, a match moved to the front, and buckets
 * that double at once when there are more than two entries to each. An entry is one chunk, with the
 * links in front and the row behind.
 *
 * Left out: nothing of the table. catcache.c has the rest of the cache.
 */
#include "model/table.h"

#include "layout/chunk_size.h"
#include "model/chains.h"

struct node {
    struct chain_node chain;
    table_entry entry;
};

struct table {
    struct chains chains;
    const table_context *context;
    struct arena *arena;
};

const bool table_can_extend_entries = true;

static table_entry *entry_in(struct chain_node *chain)
{
    return chain != NULL ? &CONTAINER_OF(chain, struct node, chain)->entry : NULL;
}

struct table *table_create(struct arena *arena, const table_context *context, size_t size_hint)
{
    struct table *table = arena_allocate(arena, sizeof *table);
    if (table == NULL)
        return NULL;
    *table = (struct table){.context = context, .arena = arena};
    return chains_resize(&table->chains, arena, next_power_of_two(size_hint)) ? table : NULL;
}

TABLE_INLINE table_entry *find_with_key_count(struct table *table, const table_key *key,
                                              uint32_t count, uint32_t *hash_if_absent)
{
    const uint32_t hash = table_key_hash_with_count(table->context, key, count);
    struct link *head = chain_for(&table->chains, hash);
    for (struct link *link = head->next; link != head; link = link->next) {
        struct node *node = CONTAINER_OF(link, struct node, chain.link);
        if (node->chain.hash == hash &&
            table_key_matches_with_count(table->context, &node->entry, key, count)) {
            link_move_to_front(head, link);
            return &node->entry;
        }
    }
    *hash_if_absent = hash;
    return NULL;
}

#include "model/tables/find_by_key_count.h"

table_entry *table_find(struct table *table, const table_key *key, uint32_t *hash_if_absent)
{
    return find_by_key_count(table, key, hash_if_absent);
}

table_entry *table_enter(struct table *table, const table_key *key, bool *found)
{
    uint32_t hash;
    table_entry *entry = find_by_key_count(table, key, &hash);
    *found = entry != NULL;
    return *found ? entry : table_add(table, key, hash, 0);
}

table_entry *table_add(struct table *table, const table_key *key, uint32_t hash, size_t extra)
{
    struct node *node = arena_allocate(table->arena, sizeof *node + extra);
    if (node == NULL)
        return NULL;
    node->entry = (table_entry){.key = *key};
    chains_add(&table->chains, &node->chain, hash);
    if (chains_are_crowded(&table->chains)) /* if this fails, the chains are merely longer */
        chains_resize(&table->chains, table->arena, 2 * table->chains.size);
    return &node->entry;
}

void table_remove(struct table *table, table_entry *entry)
{
    struct node *node = CONTAINER_OF(entry, struct node, entry);
    chains_remove(&table->chains, &node->chain);
    arena_free(table->arena, node);
}

table_entry *table_next_with_hash(struct table *table, uint32_t hash, table_entry *previous)
{
    struct chain_node *after = previous ? &CONTAINER_OF(previous, struct node, entry)->chain : NULL;
    return entry_in(chains_next_with_hash(&table->chains, hash, after));
}

table_entry *table_next(struct table *table, struct table_cursor *cursor)
{
    return entry_in(chains_next(&table->chains, &cursor->position, &cursor->next));
}

void table_measure(struct table *table, struct table_shape *shape)
{
    shape->size += table->chains.size;
    for (size_t i = 0; i < table->chains.size; i++) {
        const struct link *head = &table->chains.heads[i];
        size_t ahead = 0;
        for (const struct link *link = head->next; link != head; link = link->next, ahead++)
            table_shape_add(shape, ahead, ahead);
    }
}
