/*
 * Deleting from the map. In a large one, what counts is how many deletions the CPU can have under
 * way while it waits for memory. So the usual case takes hardly more instructions than a search.
 */

PGN_PATH_RARE bool pgn_path_map_delete_any(pgname_map *map, const pgname *name, uint32_t scope)
{
    const uint32_t hash = pgn_path_map_hash(map, name, scope);
    size_t slot;
    char *value = pgn_path_map_probe(map, name, scope, hash, &slot);
    if (value == NULL)
        return false;
    map_forget_overflow(&map->index, hash, slot / MAP_GROUP_SLOTS);
    map->index.groups[slot / MAP_GROUP_SLOTS].tags[slot % MAP_GROUP_SLOTS] = 0;
    struct map_entry *entry = map_entry_of(map, value);
    map_free_entry(map, entry, map->index.references[slot], entry->length);
    return true;
}

PGN_PATH_FUNCTION bool pgn_path_map_delete(pgname_map *map, const pgname *name, uint32_t scope)
{
    const pgn_path_block block = pgn_path_block_at(name, 0);
    const uint64_t zeros = pgn_path_zero_bits(block);
    if (!PGNAME_LIKELY(pgn_is_one_padded_block(zeros)))
        return pgn_path_map_delete_any(map, name, scope);
    const uint32_t hash = pgn_path_map_hash_block(map, block, scope);
    struct map_group *group = &map->index.groups[hash & map->index.mask];
    const uint32_t *references = &map->index.references[(hash & map->index.mask) * MAP_GROUP_SLOTS];
    __builtin_prefetch(references);
    const uint32_t candidates = pgn_path_candidates(group, hash);
    if (!PGNAME_LIKELY(candidates != 0))
        return map_may_have_overflowed(group, hash) && pgn_path_map_delete_any(map, name, scope);
    const size_t first = (unsigned)__builtin_ctz(candidates);
    const uint32_t reference = references[first];
    struct map_entry *entry = map_entry_of(map, map_value_at(map, reference));
    if (!PGNAME_LIKELY(pgn_path_entry_holds(entry, block, zeros, scope)))
        return pgn_path_map_delete_any(map, name, scope);
    map_free_entry(map, entry, reference, pgn_path_lowest_bit(zeros));
    group->tags[first] = 0;
    return true;
}
