/*
 * The fast hash. The text is padded with zeros to whole blocks, at least one. A block is eight
 * 64-bit lanes, and each has its own key added. There are two sums. Each takes the products of its
 * own four lanes' halves, as in UMAC's NH, and the other four lanes as they are, so that a change
 * which happens to cancel in one sum shows in the other. The sums are multiplied, and then the
 * halves of their product, since one multiplication leaves some bits related. Folded, that is the
 * key for the next block, or the result.
 *
 * Text holds no zero byte, so padding makes no two names alike and the length need not be mixed in.
 */
PGN_PATH_INLINE uint64_t pgn_path_hash_block(pgn_path_block text, uint64_t key)
{
    pgn_path_vector products = {0};
    pgn_path_vector lanes = {0};
    PGN_PATH_EACH_VECTOR (i) {
        const pgn_path_vector keyed = text.vectors[i] + (pgn_path_words(pgn_lane_salts, i) ^ key);
        products += pgn_path_multiply_halves(keyed);
        lanes += keyed;
    }
    const struct pgn_pair sums = pgn_path_add_pairs(products + pgn_path_swap_neighbours(lanes));
    const struct pgn_pair product = pgn_multiply_wide(sums.low, sums.high);
    return pgn_multiply_fold(product.low, product.high);
}

PGN_PATH_RARE uint64_t pgn_path_hash_long(const pgname *name, uint64_t key)
{
    const size_t length = pgn_path_text_length(name);
    for (size_t offset = 0; offset < length; offset += PGNAME_BLOCK) {
        const pgn_path_block block = pgn_path_block_at(name, offset);
        key = pgn_path_hash_block(pgn_path_text_of(block, pgn_path_zero_bits(block)), key);
    }
    return key;
}

PGN_PATH_INLINE uint64_t pgn_path_hash_keyed(const pgname *name, uint64_t key)
{
    const pgn_path_block block = pgn_path_block_at(name, 0);
    const uint64_t zeros = pgn_path_zero_bits(block);
    if (PGNAME_DATALEN > PGNAME_BLOCK && !PGNAME_LIKELY(zeros != 0))
        return pgn_path_hash_long(name, key);
    return pgn_path_hash_block(pgn_path_text_of(block, zeros), key);
}

PGN_PATH_FUNCTION uint64_t pgn_path_hash_fast(const pgname *name, uint64_t seed)
{
    return pgn_path_hash_keyed(name, pgn_fast_key(seed));
}
