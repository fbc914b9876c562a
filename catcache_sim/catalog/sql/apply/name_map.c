#include "catalog/sql/apply/name_map.h"

#include "support/text_hash.h"

struct name_map_entry {
    struct name_key key;
    uint64_t value[];
};

static uint32_t hash_of(const struct name_key *key)
{
    const uint64_t owner = key->owner != NULL ? key->owner->serial : 0;
    const uint32_t hash = text_hash(key->name, strlen(key->name), owner << 16 | key->index);
    return key->signature != NULL ? text_hash(key->signature, strlen(key->signature), hash) : hash;
}

static bool are_equal(const struct name_key *left, const struct name_key *right)
{
    if (left->index != right->index || left->owner != right->owner ||
        strcmp(left->name, right->name) != 0)
        return false;
    if (left->signature == NULL || right->signature == NULL)
        return left->signature == right->signature;
    return strcmp(left->signature, right->signature) == 0;
}

static void *find_hashed(const struct name_map *map, const struct name_key *key, uint32_t hash)
{
    EACH_ID (id, &map->index, hash)
        if (are_equal(&map->entries[id]->key, key))
            return map->entries[id]->value;
    return NULL;
}

void *name_map_find(const struct name_map *map, struct name_key key)
{
    return find_hashed(map, &key, hash_of(&key));
}

void *name_map_at(struct name_map *map, struct region *memory, struct name_key key,
                  size_t value_size)
{
    const uint32_t hash = hash_of(&key);
    void *value = find_hashed(map, &key, hash);
    if (value != NULL)
        return value;
    struct name_map_entry *entry = region_allocate(memory, sizeof *entry + value_size);
    entry->key = key;
    id_table_add(&map->index, hash, (uint32_t)map->count);
    APPEND(map->entries, map->count, entry);
    return entry->value;
}

void name_map_free(struct name_map *map)
{
    id_table_free(&map->index);
    free(map->entries);
}
