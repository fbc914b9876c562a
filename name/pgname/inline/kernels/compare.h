/* Equality and order. */

/* A bit for each byte that differs, up to and including the left name's terminator. */
PGN_PATH_INLINE uint64_t pgn_path_differences(const pgname *left, const pgname *right,
                                              size_t offset, bool *ended)
{
    const pgn_path_block block = pgn_path_block_at(left, offset);
    const uint64_t zeros = pgn_path_zero_bits(block);
    *ended = offset + PGNAME_BLOCK >= PGNAME_DATALEN || PGNAME_LIKELY(zeros != 0);
    return ~pgn_path_equal_bits(block, pgn_path_block_at(right, offset)) & (zeros ^ (zeros - 1));
}

PGN_PATH_FUNCTION bool pgn_path_equal(const pgname *left, const pgname *right)
{
    bool ended;
    uint64_t differences = pgn_path_differences(left, right, 0, &ended);
    for (size_t offset = PGNAME_BLOCK; !ended && differences == 0; offset += PGNAME_BLOCK)
        differences = pgn_path_differences(left, right, offset, &ended);
    return differences == 0;
}

PGN_PATH_FUNCTION int pgn_path_compare(const pgname *left, const pgname *right)
{
    bool ended = false;
    for (size_t offset = 0; !ended; offset += PGNAME_BLOCK) {
        const uint64_t differences = pgn_path_differences(left, right, offset, &ended);
        if (differences != 0) {
            const size_t at = offset + pgn_path_lowest_bit(differences);
            return (unsigned char)left->data[at] - (unsigned char)right->data[at];
        }
    }
    return 0;
}
