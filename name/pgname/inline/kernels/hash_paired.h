/*
 * hashname with a branch for every two rounds, for the cores that have AVX-512. They are wide
 * enough that a round which is not needed costs less than a wrong guess.
 */

/* Half a vector answers sooner, and less often waits for a second cache line. */
PGN_PATH_INLINE uint32_t pgn_path_early_zeros(const pgname *name)
{
    if (PGNAME_DATALEN < 32)
        return (uint32_t)pgn_path_zero_bits(pgn_path_block_at(name, 0));
    const __m256i half = _mm256_loadu_si256((const __m256i *)name);
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(half, _mm256_setzero_si256()));
}

/*
 * A round that counts only if 12 bytes remain. `tail` is set to 12 if it counted, and else to 0.
 */
PGN_PATH_INLINE struct pgn_jenkins
pgn_path_optional_round(struct pgn_jenkins state, const char *bytes, size_t rest, size_t *tail)
{
    const struct pgn_jenkins mixed = pgn_jenkins_round(state, bytes);
    /* Compilers turn several choices on one condition back into a branch. */
    size_t taken = 0;
    __asm__("cmp %4, %5; cmovae %4, %3; cmovae %6, %0; cmovae %7, %1; cmovae %8, %2"
            : "+&r"(state.a), "+&r"(state.b), "+&r"(state.c), "+&r"(taken)
            : "r"(PGN_JENKINS_ROUND_BYTES), "r"(rest), "r"(mixed.a), "r"(mixed.b), "r"(mixed.c)
            : "cc");
    *tail = taken;
    return state;
}

/* Hashes the `rest` bytes, fewer than 24, that start at `offset`. */
PGN_PATH_INLINE uint64_t pgn_path_finish(struct pgn_jenkins state, const pgname *name,
                                         size_t offset, size_t rest)
{
    /* Only the last tail of the buffer has no twelve bytes to read and mask. */
    const size_t last_tail = PGNAME_DATALEN / PGN_JENKINS_ROUND_BYTES * PGN_JENKINS_ROUND_BYTES;
    size_t tail = 0;
    if (PGNAME_LIKELY(offset != last_tail))
        state = pgn_path_optional_round(state, name->data + offset, rest, &tail);
    const char *bytes = name->data + offset + tail;
    const char *mask = pgn_mask_keeping(rest - tail);
    const struct pgn_jenkins unmasked =
        PGNAME_LIKELY(offset + PGN_JENKINS_ROUND_BYTES < last_tail || offset + tail != last_tail)
            ? pgn_jenkins_words(bytes)
            : pgn_jenkins_tail(name->data + last_tail, PGNAME_DATALEN - last_tail);
    return pgn_jenkins_finish(state, pgn_jenkins_masked(unmasked, mask));
}

/* For 24 bytes or more. Rounds go in pairs, so that there is one branch for every 24 bytes. */
PGN_PATH_INLINE uint64_t pgn_path_hash_pairs(const pgname *name, size_t length, uint64_t seed)
{
    struct pgn_jenkins state = pgn_jenkins_start(length, seed);
    if (PGNAME_DATALEN < PGN_JENKINS_PAIR_BYTES)
        return pgn_path_finish(state, name, 0, length);
    state = pgn_jenkins_pair(state, name->data);
    if (PGNAME_DATALEN < 2 * PGN_JENKINS_PAIR_BYTES || length < 2 * PGN_JENKINS_PAIR_BYTES)
        return pgn_path_finish(state, name, PGN_JENKINS_PAIR_BYTES,
                               length - PGN_JENKINS_PAIR_BYTES);
    size_t offset = PGN_JENKINS_PAIR_BYTES;
    do {
        state = pgn_jenkins_pair(state, name->data + offset);
        offset += PGN_JENKINS_PAIR_BYTES;
    } while (PGNAME_DATALEN >= 3 * PGN_JENKINS_PAIR_BYTES &&
             offset + PGN_JENKINS_PAIR_BYTES <= length);
    return pgn_path_finish(state, name, offset, length - offset);
}

/* Out of line, so that short names need not save the registers that it uses. */
PGN_PATH_RARE uint32_t pgn_path_hash_longer(const pgname *name, size_t length)
{
    return (uint32_t)pgn_path_hash_pairs(name, length, 0);
}

PGN_PATH_FUNCTION uint32_t pgn_path_hash(const pgname *name)
{
    const uint32_t early_zeros = pgn_path_early_zeros(name);
    /* Measured before the branch, the length is ready if the branch was guessed wrong. */
    const size_t length = pgn_path_text_length(name);
    __asm__ volatile("" : : "r"(length));
    if (early_zeros << (32 - PGN_JENKINS_PAIR_BYTES) == 0)
        return pgn_path_hash_longer(name, length);
    const size_t short_length = pgn_path_lowest_bit(early_zeros);
    return (uint32_t)pgn_path_finish(pgn_jenkins_start(short_length, 0), name, 0, short_length);
}

PGN_PATH_FUNCTION uint64_t pgn_path_hash_extended(const pgname *name, uint64_t seed)
{
    const size_t length = pgn_path_text_length(name);
    return length < PGN_JENKINS_PAIR_BYTES
               ? pgn_path_finish(pgn_jenkins_start(length, seed), name, 0, length)
               : pgn_path_hash_pairs(name, length, seed);
}
