/*
 * The fast hash. The text is padded with zeros to whole blocks, at least one. A block is eight
 * 64-bit lanes; each has its own key added, its halves are multiplied, and the products are summed,
 * as in UMAC's NH. The avalanche of that sum is the key for the next block, or the result. Text
 * holds no zero byte, so padding makes no two names alike and the length need not be mixed in.
 *
 * A small change moves one product by little more than 32 bits' worth, which is enough for the map.
 * For a `wide` sum, a second product under another key is added with its halves swapped.
 */
PGN_PATH_INLINE uint64_t pgn_path_block_sum(pgn_path_block text, uint64_t key, bool wide)
{
    pgn_path_vector sums = {0};
    PGN_PATH_EACH_VECTOR (i) {
        pgn_path_vector salts;
        memcpy(&salts, (const char *)pgn_lane_salts + i * PGN_PATH_WIDTH, sizeof salts);
        sums += pgn_path_multiply_halves(text.vectors[i] + (salts ^ key));
        if (wide)
            sums += pgn_path_swap_halves(pgn_path_multiply_halves(text.vectors[i] + (salts - key)));
    }
    return pgn_path_add_lanes(sums);
}

PGN_PATH_INLINE uint64_t pgn_path_hash_block(const pgname *name, size_t offset, uint64_t key)
{
    const pgn_path_block block = pgn_path_block_at(name, offset);
    const pgn_path_block text = pgn_path_text_of(block, pgn_path_zero_bits(block));
    return pgn_fast_avalanche(pgn_path_block_sum(text, key, true), key);
}

__attribute__((noinline)) PGN_PATH_FUNCTION uint64_t pgn_path_hash_long(const pgname *name,
                                                                        uint64_t key)
{
    const size_t length = pgn_path_text_length(name);
    for (size_t offset = 0; offset < length; offset += PGNAME_BLOCK)
        key = pgn_path_hash_block(name, offset, key);
    return key;
}

PGN_PATH_INLINE bool pgn_path_may_pass_one_block(const pgname *name)
{
    return PGNAME_DATALEN > PGNAME_BLOCK &&
           !PGNAME_LIKELY(pgn_path_zero_bits(pgn_path_block_at(name, 0)) != 0);
}

PGN_PATH_INLINE uint64_t pgn_path_hash_keyed(const pgname *name, uint64_t key)
{
    return pgn_path_may_pass_one_block(name) ? pgn_path_hash_long(name, key)
                                             : pgn_path_hash_block(name, 0, key);
}

PGN_PATH_FUNCTION uint64_t pgn_path_hash_fast(const pgname *name, uint64_t seed)
{
    return pgn_path_hash_keyed(name, pgn_fast_key(seed));
}

PGN_PATH_FUNCTION void pgn_path_hash_fast_batch(const pgname *const *names, size_t count,
                                                uint64_t seed, uint64_t *hashes)
{
    const uint64_t key = pgn_fast_key(seed);
    for (size_t i = 0; i < count; i++)
        hashes[i] = pgn_path_hash_keyed(names[i], key);
}
