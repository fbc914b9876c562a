/* From one 32-bit number to another. Start from zeros. */
#ifndef SUPPORT_NUMBER_MAP_H
#define SUPPORT_NUMBER_MAP_H

#include "support/id_table.h"
#include "support/text_hash.h"

#include <stdlib.h>

/* Keys and values are in the order in which they were added. */
struct number_map {
    struct id_table table;
    struct ids keys, values;
};

/* NULL if the key is not there. The place lasts until another key is added. */
static inline uint32_t *number_map_find(const struct number_map *map, uint32_t key)
{
    EACH_ID (id, &map->table, pair_hash(key, 0))
        if (id < map->keys.count && map->keys.items[id] == key)
            return &map->values.items[id];
    return NULL;
}

/* Adds the key with 0 if it is not there. */
static inline uint32_t *number_map_at(struct number_map *map, uint32_t key)
{
    uint32_t *value = number_map_find(map, key);
    if (value != NULL)
        return value;
    id_table_add(&map->table, pair_hash(key, 0), (uint32_t)map->keys.count);
    ids_add(&map->keys, key);
    ids_add(&map->values, 0);
    return &map->values.items[map->values.count - 1];
}

static inline uint32_t number_map_get(const struct number_map *map, uint32_t key)
{
    const uint32_t *value = number_map_find(map, key);
    return value != NULL ? *value : 0;
}

static inline void number_map_free(struct number_map *map)
{
    id_table_free(&map->table);
    free(map->keys.items);
    free(map->values.items);
    *map = (struct number_map){0};
}

#endif
