/* Searching the map. map_layout.h describes what is searched. */

PATH_INLINE struct map_search path_map_hash(const pgname_map *map, const pgname *name,
                                            uint32_t scope)
{
    uint64_t sum;
    size_t length;
    if (path_may_pass_one_block(name)) {
        length = path_length(name);
        sum = path_hash_long(name, map->key);
    } else {
        const path_block block = path_block_at(name, 0);
        length = lowest_bit(path_zero_bits(block));
        sum = path_block_sum(path_keep(block, length), map->key);
    }
    const uint64_t hash = multiply_fold(sum + scope * FAST_SCOPE_MULTIPLIER, FAST_MULTIPLIER);
    return (struct map_search){.hash = (uint32_t)(hash ^ hash >> 32), .length = (uint32_t)length};
}

/* Reads a whole block from the entry; chunks end in enough spare bytes. */
PATH_INLINE bool path_entry_matches(const struct map_entry *entry, const pgname *name,
                                    uint32_t scope, size_t length)
{
    if (entry->scope != scope || entry->length != length)
        return false;
    if (PGNAME_DATALEN > PGNAME_BLOCK && !PGNAME_LIKELY(length <= PGNAME_BLOCK))
        return memcmp(entry->text, name->data, length) == 0;

    /* A vector past the text is not needed, so it is not fetched from another cache line. */
    path_block text;
    PATH_EACH_VECTOR (i)
        text.vectors[i] = path_load(entry->text + (i * PATH_WIDTH & -(size_t)(i * PATH_WIDTH < length)));
    return lowest_bit(~path_equal_bits(text, path_block_at(name, 0))) >= length;
}

PATH_INLINE uint32_t path_candidates(const struct map_group *group, uint32_t hash)
{
    return path_match_tags(group->tags, map_tag(hash)) & ((1U << MAP_GROUP_TAGS) - 1);
}

PATH_INLINE void *path_map_probe(const pgname_map *map, const pgname *name, uint32_t scope,
                                 struct map_search *search)
{
    const struct map_index *index = &map->index;
    size_t group = search->hash & index->mask;
    for (size_t step = 1;; step++) {
        const struct map_group *tags = &index->groups[group];
        uint32_t candidates = path_candidates(tags, search->hash);
        /* Where hits are predicted, this starts the second cache miss before the first has ended. */
        if (candidates != 0)
            __builtin_prefetch(&index->references[group * MAP_GROUP_SLOTS]);
        for (; candidates != 0; candidates &= candidates - 1) {
            search->slot = group * MAP_GROUP_SLOTS + (unsigned)__builtin_ctz(candidates);
            char *value = map_value_at(map, index->references[search->slot]);
            if (PGNAME_LIKELY(
                    path_entry_matches(map_entry_of(map, value), name, scope, search->length)))
                return value;
        }
        if (PGNAME_LIKELY((tags->overflow_filter & map_filter_bit(search->hash)) == 0) ||
            step > index->mask)
            return NULL;
        group = (group + step) & index->mask;
    }
}

PATH_FUNCTION void *path_map_search(const pgname_map *map, const pgname *name, uint32_t scope,
                                    struct map_search *search)
{
    struct map_search found = path_map_hash(map, name, scope);
    void *value = path_map_probe(map, name, scope, &found);
    *search = found;
    return value;
}

PATH_FUNCTION void *path_map_find(const pgname_map *map, const pgname *name, uint32_t scope)
{
    struct map_search search = path_map_hash(map, name, scope);
    return path_map_probe(map, name, scope, &search);
}

/* Each pass asks for what the next will need, so that the cache misses of many keys overlap. */
PATH_FUNCTION void path_map_find_batch(const pgname_map *map, const pgname *const *names,
                                       const uint32_t *scopes, size_t count, void **values)
{
    enum { BATCH = 64 };
    const struct map_index *index = &map->index;
    struct map_search searches[BATCH];
    for (size_t done = 0; done < count; done += BATCH) {
        const size_t batch = count - done < BATCH ? count - done : BATCH;
        for (size_t i = 0; i < batch; i++)
            __builtin_prefetch(names[done + i]);
        for (size_t i = 0; i < batch; i++) {
            searches[i] = path_map_hash(map, names[done + i], scopes[done + i]);
            const size_t group = searches[i].hash & index->mask;
            __builtin_prefetch(&index->groups[group]);
            __builtin_prefetch(&index->references[group * MAP_GROUP_SLOTS]);
        }
        for (size_t i = 0; i < batch; i++) {
            const size_t group = searches[i].hash & index->mask;
            const uint32_t candidates = path_candidates(&index->groups[group], searches[i].hash);
            if (candidates == 0)
                continue;
            const size_t slot = group * MAP_GROUP_SLOTS + (unsigned)__builtin_ctz(candidates);
            const struct map_entry *entry =
                map_entry_of(map, map_value_at(map, index->references[slot]));
            __builtin_prefetch(entry);
            __builtin_prefetch(entry->text + PGNAME_BLOCK - sizeof *entry);
        }
        for (size_t i = 0; i < batch; i++)
            values[done + i] = path_map_probe(map, names[done + i], scopes[done + i], &searches[i]);
    }
}
