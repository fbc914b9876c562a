/*
 * hashname, one name at a time. The number of rounds is a branch that cannot be predicted, and what
 * a wrong guess costs depends on how soon it shows. So each branch tests the first thing to arrive,
 * and not the length. The last bytes are taken without a second branch.
 */

enum pgn_path_padding {
    PGN_PATH_PADDED,  /* only zeros follow the text in its block */
    PGN_PATH_UNPADDED /* anything may */
};

/* Whether text that has come as far as `offset` ends within the next round. */
PGN_PATH_INLINE bool pgn_path_ends_in_round(const char *text, size_t offset, uint64_t zeros,
                                            enum pgn_path_padding padding)
{
    const size_t end = offset + PGN_JENKINS_ROUND_BYTES;
    if (padding == PGN_PATH_PADDED)
        return text[end - 1] == '\0';
    return (zeros & ((UINT64_C(1) << end) - 1)) != 0;
}

/* For text within one block, of which `readable` bytes can be read. */
PGN_PATH_INLINE uint64_t pgn_path_hash_rounds(const char *text, size_t readable, uint64_t zeros,
                                              enum pgn_path_padding padding, uint64_t seed)
{
    const size_t length = pgn_path_lowest_bit(zeros);
    const size_t last_tail = readable / PGN_JENKINS_ROUND_BYTES * PGN_JENKINS_ROUND_BYTES;
    struct pgn_jenkins state = pgn_jenkins_start(length, seed);
    size_t offset = 0;
#pragma GCC unroll 5
    for (; offset < last_tail; offset += PGN_JENKINS_ROUND_BYTES) {
        /* Work that stands before the branch goes on while a wrong guess is undone. */
        __asm__ volatile("" : : "r"(state.a), "r"(state.b), "r"(state.c));
        if (pgn_path_ends_in_round(text, offset, zeros, padding))
            break;
        state = pgn_jenkins_round(state, text + offset);
    }
    struct pgn_jenkins tail = offset < last_tail
                                  ? pgn_jenkins_words(text + offset)
                                  : pgn_jenkins_tail(text + last_tail, readable - last_tail);
    if (padding == PGN_PATH_UNPADDED)
        tail = pgn_jenkins_masked(tail, pgn_mask_keeping(length - offset));
    return pgn_jenkins_finish(state, tail);
}

PGN_PATH_INLINE uint64_t pgn_path_hash_seeded(const pgname *name, uint64_t seed)
{
    const uint64_t zeros = pgn_path_zero_bits(pgn_path_block_at(name, 0));
    if (!PGNAME_LIKELY(pgn_is_one_padded_block(zeros)))
        return pgn_hash_any_text(name->data, pgn_path_text_length(name), seed);
    const size_t readable = PGNAME_DATALEN < PGNAME_BLOCK ? PGNAME_DATALEN : PGNAME_BLOCK;
    return pgn_path_hash_rounds(name->data, readable, zeros, PGN_PATH_PADDED, seed);
}

PGN_PATH_FUNCTION uint32_t pgn_path_hash(const pgname *name)
{
    return (uint32_t)pgn_path_hash_seeded(name, 0);
}

PGN_PATH_FUNCTION uint64_t pgn_path_hash_extended(const pgname *name, uint64_t seed)
{
    return pgn_path_hash_seeded(name, seed);
}
