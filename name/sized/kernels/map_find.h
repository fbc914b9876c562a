/* Searching the map. map_layout.h describes what is searched. */

/* The fast hash, with keys that owe nothing to each other and the scope added to a sum. */
PGN_PATH_INLINE uint32_t pgn_path_map_hash_block(const pgname_map *map, pgn_path_block text,
                                                 uint32_t scope)
{
    const pgn_pair sums = pgn_path_sum_products(text, pgn_path_block_of_words(map->lane_keys));
    return (uint32_t)pgn_path_mix(sums + (pgn_pair){scope, 0});
}

PGN_PATH_INLINE uint32_t pgn_path_map_hash(const pgname_map *map, const pgname *name,
                                           uint32_t scope)
{
    const pgn_path_block block = pgn_path_block_at(name, 0);
    const uint64_t zeros = pgn_path_zero_bits(block);
    if (PGNAME_DATALEN > PGNAME_BLOCK && !PGNAME_LIKELY(zeros != 0))
        return (uint32_t)pgn_path_hash_long(name, map->options.seed + scope);
    return pgn_path_map_hash_block(map, pgn_path_text_of(block, zeros), scope);
}

/* For a key that ends within its block. This reads past the entry; chunks end in spare bytes. */
PGN_PATH_INLINE bool pgn_path_entry_holds(const struct map_entry *entry, pgn_path_block key,
                                          uint64_t zeros, uint32_t scope)
{
    /* A vector past the terminator is not needed, so it is not fetched from another cache line. */
    const uint64_t wanted = zeros ^ (zeros - 1);
    pgn_path_block text;
    PGN_PATH_EACH_VECTOR (i) {
        const size_t offset = i * PGN_PATH_WIDTH;
        const bool is_needed = i == 0 || (wanted >> offset & 1) != 0;
        text.vectors[i] = pgn_path_load(entry->text + is_needed * offset);
    }
    return ((~pgn_path_equal_bits(text, key) & wanted) | (entry->scope ^ scope)) == 0;
}

PGN_PATH_INLINE bool pgn_path_entry_matches(const struct map_entry *entry, const pgname *name,
                                            uint32_t scope)
{
    const pgn_path_block block = pgn_path_block_at(name, 0);
    const uint64_t zeros = pgn_path_zero_bits(block);
    if (PGNAME_DATALEN > PGNAME_BLOCK && !PGNAME_LIKELY(zeros != 0))
        return entry->scope == scope && entry->length == pgn_path_length(name) &&
               memcmp(entry->text, name->data, entry->length) == 0;
    return pgn_path_entry_holds(entry, block, zeros, scope);
}

PGN_PATH_INLINE uint32_t pgn_path_candidates(const struct map_group *group, uint32_t hash)
{
    return pgn_path_match_tags(group->tags, map_tag(hash)) & ((1U << MAP_GROUP_TAGS) - 1);
}

PGN_PATH_INLINE size_t pgn_path_first_slot(size_t group, uint32_t candidates)
{
    return group * MAP_GROUP_SLOTS + (unsigned)__builtin_ctz(candidates);
}

/* The whole search. `slot` may be NULL. */
__attribute__((noinline)) PGN_PATH_FUNCTION void *pgn_path_map_probe(const pgname_map *map,
                                                                     const pgname *name,
                                                                     uint32_t scope, uint32_t hash,
                                                                     size_t *slot)
{
    const struct map_index *index = &map->index;
    size_t group = hash & index->mask;
    for (size_t step = 1;; step++) {
        for (uint32_t left = pgn_path_candidates(&index->groups[group], hash); left != 0;
             left &= left - 1) {
            char *value = map_value_at(map, index->references[pgn_path_first_slot(group, left)]);
            if (pgn_path_entry_matches(map_entry_of(map, value), name, scope)) {
                if (slot != NULL)
                    *slot = pgn_path_first_slot(group, left);
                return value;
            }
        }
        if (!map_may_have_overflowed(&index->groups[group], hash) || step > index->mask)
            return NULL;
        group = (group + step) & index->mask;
    }
}

/*
 * Nearly every search ends at its first candidate or its first group, and this keeps those short.
 * Returns whether it did, with the answer in `value`.
 */
PGN_PATH_INLINE bool pgn_path_map_try_first(const pgname_map *map, pgn_path_block key,
                                            uint64_t zeros, uint32_t scope, uint32_t hash,
                                            char **value)
{
    const size_t group = hash & map->index.mask;
    const uint32_t candidates = pgn_path_candidates(&map->index.groups[group], hash);
    if (candidates == 0) {
        *value = NULL;
        return !map_may_have_overflowed(&map->index.groups[group], hash);
    }
    /* Where hits are predicted, this starts the second cache miss before the first has ended. */
    const uint32_t *references = &map->index.references[group * MAP_GROUP_SLOTS];
    __builtin_prefetch(references);
    *value = map_value_at(map, references[(unsigned)__builtin_ctz(candidates)]);
    return pgn_path_entry_holds(map_entry_of(map, *value), key, zeros, scope);
}

PGN_PATH_RARE void *pgn_path_map_find_any(const pgname_map *map, const pgname *name, uint32_t scope)
{
    return pgn_path_map_probe(map, name, scope, pgn_path_map_hash(map, name, scope), NULL);
}

PGN_PATH_INLINE void *pgn_path_map_find_name(const pgname_map *map, const pgname *name,
                                             uint32_t scope)
{
    const pgn_path_block block = pgn_path_block_at(name, 0);
    const uint64_t zeros = pgn_path_zero_bits(block);
    if (!PGNAME_LIKELY(pgn_is_one_padded_block(zeros)))
        return pgn_path_map_find_any(map, name, scope);
    const uint32_t hash = pgn_path_map_hash_block(map, block, scope);
    char *value;
    if (PGNAME_LIKELY(pgn_path_map_try_first(map, block, zeros, scope, hash, &value)))
        return value;
    return pgn_path_map_find_any(map, name, scope);
}

PGN_PATH_FUNCTION void *pgn_path_map_find(const pgname_map *map, const pgname *name, uint32_t scope)
{
    return pgn_path_map_find_name(map, name, scope);
}

PGN_PATH_RARE void *pgn_path_map_find_copied(const pgname_map *map, const char *text,
                                             uint32_t scope)
{
    const size_t length = strlen(text);
    if (length > PGNAME_DATALEN)
        return NULL;
    pgname name;
    return pgn_path_map_find(map, map_key_from_text(&name, text, length), scope);
}

PGN_PATH_FUNCTION void *pgn_path_map_find_cstring(const pgname_map *map, const char *text,
                                                  uint32_t scope)
{
    pgn_path_block block;
    const uint64_t zeros = pgn_path_read_cstring(text, &block);
    if (!PGNAME_LIKELY(zeros != 0))
        return pgn_path_map_find_copied(map, text, scope);
    const uint32_t hash =
        pgn_path_map_hash_block(map, pgn_path_keep(block, pgn_path_lowest_bit(zeros)), scope);
    char *value;
    if (PGNAME_LIKELY(pgn_path_map_try_first(map, block, zeros, scope, hash, &value)))
        return value;
    return pgn_path_map_find_copied(map, text, scope);
}

PGN_PATH_FUNCTION void *pgn_path_map_search(const pgname_map *map, const pgname *name,
                                            uint32_t scope, struct pgn_map_search *search)
{
    const uint32_t hash = pgn_path_map_hash(map, name, scope);
    __builtin_prefetch(&map->index.references[(hash & map->index.mask) * MAP_GROUP_SLOTS]);
    *search = (struct pgn_map_search){.hash = hash, .length = (uint32_t)pgn_path_text_length(name)};
    return pgn_path_map_probe(map, name, scope, hash, NULL);
}
