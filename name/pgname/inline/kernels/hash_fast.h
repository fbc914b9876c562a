/*
 * The fast hash. The text is padded with zeros to whole blocks, at least one. A block is eight
 * 64-bit lanes, and each has its own key added. The products of the lanes' halves are summed, as in
 * UMAC's NH: those of the even lanes, and those of the odd. Two rounds of AES mix the two sums, and
 * half of the outcome is the seed for the next block, or the result.
 *
 * AES alone would be no faster, and would take nine rounds: too slow where there is only plain C.
 * Text holds no zero byte, so padding makes no two names alike and the length need not be mixed in.
 */
#ifndef PGN_PATH_HAS_AES
#define PGN_PATH_HAS_AES PGN_HAS_AES
#endif
#ifndef PGN_PATH_HAS_SPREAD
#define pgn_path_spread(word) (word)
#endif

PGN_PATH_INLINE pgn_pair pgn_path_sum_products(pgn_path_block text, pgn_path_block keys)
{
    pgn_path_vector sums[2] = {0};
    PGN_PATH_EACH_VECTOR (i)
        sums[i % 2] += pgn_path_multiply_halves(text.vectors[i] + keys.vectors[i]);
    return pgn_path_add_pairs(sums[0], sums[1]);
}

PGN_PATH_INLINE uint64_t pgn_path_mix(pgn_pair sums)
{
#ifdef PGN_PATH_AES_ROUND
    if (PGNAME_LIKELY(PGN_PATH_HAS_AES)) {
        PGN_PATH_AES_ROUND(sums);
        PGN_PATH_AES_ROUND(sums);
        return sums[0];
    }
#endif
    return pgn_aes_by_table(sums[0], sums[1]);
}

PGN_PATH_INLINE uint64_t pgn_path_hash_block(pgn_path_block text, uint64_t seed)
{
    seed *= UINT64_C(0x629a292a367cd507); /* or small seeds would leave the keys' high halves */
    pgn_path_block keys = pgn_path_block_of_words(pgn_lane_salts);
    PGN_PATH_EACH_VECTOR (i)
        keys.vectors[i] ^= pgn_path_spread(seed);
    return pgn_path_mix(pgn_path_sum_products(text, keys));
}

PGN_PATH_RARE uint64_t pgn_path_hash_long(const pgname *name, uint64_t seed)
{
    const size_t length = pgn_path_text_length(name);
    for (size_t offset = 0; offset < length; offset += PGNAME_BLOCK) {
        const pgn_path_block block = pgn_path_block_at(name, offset);
        seed = pgn_path_hash_block(pgn_path_text_of(block, pgn_path_zero_bits(block)), seed);
    }
    return seed;
}

PGN_PATH_INLINE uint64_t pgn_path_hash_keyed(const pgname *name, uint64_t seed)
{
    const pgn_path_block block = pgn_path_block_at(name, 0);
    const uint64_t zeros = pgn_path_zero_bits(block);
    if (PGNAME_DATALEN > PGNAME_BLOCK && !PGNAME_LIKELY(zeros != 0))
        return pgn_path_hash_long(name, seed);
    return pgn_path_hash_block(pgn_path_text_of(block, zeros), seed);
}

PGN_PATH_FUNCTION uint64_t pgn_path_hash_fast(const pgname *name, uint64_t seed)
{
    return pgn_path_hash_keyed(name, seed);
}
