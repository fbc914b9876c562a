/*
 * Searching the map for many keys. Each pass asks for what the next will need, so that the cache
 * misses of many keys overlap. Passes cost time too, so a map that is cached anyway gets a loop.
 */

/* For at most MAP_BATCH keys. */
PGN_PATH_INLINE void pgn_path_map_find_in_passes(const pgname_map *map, const pgname *const *names,
                                                 const uint32_t *scopes, size_t count,
                                                 void **values)
{
    const struct map_index index = map->index;
    uint32_t hashes[MAP_BATCH];
    size_t slots[MAP_BATCH];
    size_t likely[MAP_BATCH];
    size_t likely_count = 0;
    for (size_t i = 0; i < count; i++) {
        hashes[i] = pgn_path_map_hash(map, names[i], scopes[i]);
        __builtin_prefetch(&index.groups[hashes[i] & index.mask]);
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t hash = hashes[i];
        const size_t group = hash & index.mask;
        const uint32_t candidates = pgn_path_candidates(&index.groups[group], hash);
        values[i] = NULL;
        if (candidates != 0) {
            slots[likely_count] = pgn_path_first_slot(group, candidates);
            __builtin_prefetch(&index.references[slots[likely_count]]);
            likely[likely_count++] = i;
        } else if (map_may_have_overflowed(&index.groups[group], hash)) {
            values[i] = pgn_path_map_probe(map, names[i], scopes[i], hash, NULL);
        }
    }
    for (size_t k = 0; k < likely_count; k++) {
        char *value = map_value_at(map, index.references[slots[k]]);
        values[likely[k]] = value;
        __builtin_prefetch(value);
        __builtin_prefetch(map_entry_of(map, value)->text + PGNAME_BLOCK - 1);
    }
    for (size_t k = 0; k < likely_count; k++) {
        const size_t i = likely[k];
        if (!pgn_path_entry_matches(map_entry_of(map, values[i]), names[i], scopes[i]))
            values[i] = pgn_path_map_probe(map, names[i], scopes[i], hashes[i], NULL);
    }
}

PGN_PATH_FUNCTION void pgn_path_map_find_batch(const pgname_map *map, const pgname *const *names,
                                               const uint32_t *scopes, size_t count, void **values)
{
    if (map->index.mask < MAP_GROUPS_ALL_CACHED) {
        for (size_t i = 0; i < count; i++)
            values[i] = pgn_path_map_find_name(map, names[i], scopes[i]);
        return;
    }
    for (size_t done = 0; done < count; done += MAP_BATCH) {
        const size_t batch = count - done < MAP_BATCH ? count - done : MAP_BATCH;
        pgn_path_map_find_in_passes(map, names + done, scopes + done, batch, values + done);
    }
}
