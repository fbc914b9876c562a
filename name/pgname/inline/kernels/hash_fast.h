/*
 * The fast hash. The text is padded with zeros to whole blocks, at least one. A block is eight
 * 64-bit lanes; each has its own key added, its halves are multiplied, and the products are summed,
 * as in UMAC's NH. The avalanche of that sum is the key for the next block, or the result. Text
 * holds no zero byte, so padding makes no two names alike and the length need not be mixed in.
 *
 * A small change moves one product by little more than 32 bits' worth, which is enough for the map.
 * For a `wide` sum, a second product under another key is added with its halves swapped.
 */
PATH_INLINE uint64_t path_block_sum(path_block text, uint64_t key, bool wide)
{
    path_vector sums = {0};
    PATH_EACH_VECTOR (i) {
        path_vector salts;
        memcpy(&salts, (const char *)lane_salts + i * PATH_WIDTH, sizeof salts);
        sums += path_multiply_halves(text.vectors[i] + (salts ^ key));
        if (wide)
            sums += path_swap_halves(path_multiply_halves(text.vectors[i] + (salts - key)));
    }
    return path_add_lanes(sums);
}

PATH_INLINE uint64_t path_hash_block(const pgname *name, size_t offset, uint64_t key)
{
    const path_block block = path_block_at(name, offset);
    const path_block text = path_text_of(block, path_zero_bits(block));
    return fast_avalanche(path_block_sum(text, key, true), key);
}

__attribute__((noinline)) PATH_FUNCTION uint64_t path_hash_long(const pgname *name, uint64_t key)
{
    const size_t length = path_text_length(name);
    for (size_t offset = 0; offset < length; offset += PGNAME_BLOCK)
        key = path_hash_block(name, offset, key);
    return key;
}

PATH_INLINE bool path_may_pass_one_block(const pgname *name)
{
    return PGNAME_DATALEN > PGNAME_BLOCK &&
           !PGNAME_LIKELY(path_zero_bits(path_block_at(name, 0)) != 0);
}

PATH_INLINE uint64_t path_hash_keyed(const pgname *name, uint64_t key)
{
    return path_may_pass_one_block(name) ? path_hash_long(name, key)
                                         : path_hash_block(name, 0, key);
}

PATH_FUNCTION uint64_t path_hash_fast(const pgname *name, uint64_t seed)
{
    return path_hash_keyed(name, fast_key(seed));
}

PATH_FUNCTION void path_hash_fast_batch(const pgname *const *names, size_t count, uint64_t seed,
                                        uint64_t *hashes)
{
    const uint64_t key = fast_key(seed);
    for (size_t i = 0; i < count; i++)
        hashes[i] = path_hash_keyed(names[i], key);
}
