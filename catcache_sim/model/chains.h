/* The catcache's buckets, which hold its entries and, separately, its lists. */
#ifndef MODEL_CHAINS_H
#define MODEL_CHAINS_H

#include "model/arena.h"
#include "model/links.h"

#include <stdbool.h>
#include <stdint.h>

struct chain_node {
    struct link link;
    uint32_t hash;
};

struct chains {
    struct link *heads;
    size_t size, count;
};

static inline struct chain_node *chain_node_of(struct link *link)
{
    return CONTAINER_OF(link, struct chain_node, link);
}

static inline struct link *chain_for(const struct chains *chains, uint32_t hash)
{
    return &chains->heads[hash & (chains->size - 1)];
}

static inline bool chains_are_crowded(const struct chains *chains)
{
    return chains->count > 2 * chains->size;
}

static inline void chains_add(struct chains *chains, struct chain_node *node, uint32_t hash)
{
    node->hash = hash;
    link_push_front(chain_for(chains, hash), &node->link);
    chains->count++;
}

static inline void chains_remove(struct chains *chains, struct chain_node *node)
{
    link_remove(&node->link);
    chains->count--;
}

/* The nodes with this hash, starting from NULL. */
static inline struct chain_node *chains_next_with_hash(const struct chains *chains, uint32_t hash,
                                                       struct chain_node *previous)
{
    struct link *head = chain_for(chains, hash);
    for (struct link *link = (previous ? &previous->link : head)->next; link != head;
         link = link->next)
        if (chain_node_of(link)->hash == hash)
            return chain_node_of(link);
    return NULL;
}

/* Every node, starting from bucket 0 and NULL. The node last returned may be removed. */
static inline struct chain_node *chains_next(const struct chains *chains, size_t *bucket,
                                             void **upcoming)
{
    if (chains->size == 0)
        return NULL;
    size_t at = *bucket;
    struct link *link = *upcoming != NULL ? *upcoming : chains->heads[0].next;
    while (link == &chains->heads[at]) {
        if (++at == chains->size)
            return NULL;
        link = chains->heads[at].next;
    }
    *bucket = at;
    *upcoming = link->next;
    return chain_node_of(link);
}

/* RehashCatCache. Nodes go to the front of their new chains, so that their order reverses. */
static inline bool chains_resize(struct chains *chains, struct arena *arena, size_t size)
{
    struct chains resized = {.heads = arena_allocate(arena, size * sizeof(struct link)),
                             .size = size};
    if (resized.heads == NULL)
        return false;
    links_init(resized.heads, size);
    for (size_t i = 0; i < chains->size; i++) {
        for (struct link *link = chains->heads[i].next, *next; link != &chains->heads[i];
             link = next) {
            next = link->next;
            chains_add(&resized, chain_node_of(link), chain_node_of(link)->hash);
        }
    }
    if (chains->heads != NULL)
        arena_free(arena, chains->heads);
    *chains = resized;
    return true;
}

#endif
