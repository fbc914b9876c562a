/*
 * Zero-terminated text with nothing known beyond its zero. A whole block is still read at once
 * where that cannot fault: within one page. Nothing here depends on the size of a name, unless that
 * is below a block.
 */

/* Whether a block may be read from here. */
PGN_PATH_INLINE bool pgn_path_may_overread(const char *text)
{
#if defined(PGN_PATH_OVERREADS) && !defined(PGN_SANITIZED)
    const uintptr_t smallest_page = 4096;
    return (uintptr_t)text % smallest_page <= smallest_page - PGNAME_BLOCK;
#else
    (void)text;
    return false;
#endif
}

PGN_PATH_INLINE pgn_path_block pgn_path_load_block(const char *bytes)
{
    /* The compiler must not reason from the size of an object that it can see. */
    __asm__("" : "+r"(bytes));
    pgn_path_block block;
    PGN_PATH_EACH_VECTOR (i)
        block.vectors[i] = pgn_path_load(bytes + i * PGN_PATH_WIDTH);
    return block;
}

/* A bit for each zero byte in the text's first block; or none, if a slower way must be taken. */
PGN_PATH_INLINE uint64_t pgn_path_read_cstring(const char *text, pgn_path_block *block)
{
    if (!PGNAME_LIKELY(pgn_path_may_overread(text))) {
        const pgn_path_block zeros = {0};
        *block = zeros;
        return 0;
    }
    *block = pgn_path_load_block(text);
    return pgn_path_zero_bits(*block);
}

/* Up to a block of the bytes, padded with zeros. */
PGN_PATH_INLINE pgn_path_block pgn_path_copy_block(const char *bytes, size_t length)
{
    char padded[PGNAME_BLOCK] = {0};
    memcpy(padded, bytes, length < PGNAME_BLOCK ? length : PGNAME_BLOCK);
    return pgn_path_load_block(padded);
}

PGN_PATH_FUNCTION uint32_t pgn_path_hash_cstring(const char *text)
{
    pgn_path_block block;
    const uint64_t zeros = pgn_path_read_cstring(text, &block);
    if (!PGNAME_LIKELY(zeros != 0))
        return (uint32_t)pgn_hash_any_text(text, strlen(text), 0);
    __asm__("" : "+r"(text));
    return (uint32_t)pgn_path_hash_rounds(text, PGNAME_BLOCK, zeros, PGN_PATH_UNPADDED, 0);
}

PGN_PATH_RARE uint64_t pgn_path_hash_copied(const char *text, uint64_t seed)
{
    const size_t length = strlen(text);
    size_t offset = 0;
    do {
        seed = pgn_path_hash_block(pgn_path_copy_block(text + offset, length - offset), seed);
        offset += PGNAME_BLOCK;
    } while (offset < length);
    return seed;
}

PGN_PATH_FUNCTION uint64_t pgn_path_hash_fast_cstring(const char *text, uint64_t seed)
{
    pgn_path_block block;
    const uint64_t zeros = pgn_path_read_cstring(text, &block);
    if (!PGNAME_LIKELY(zeros != 0))
        return pgn_path_hash_copied(text, seed);
    return pgn_path_hash_block(pgn_path_keep(block, pgn_path_lowest_bit(zeros)), seed);
}

PGN_PATH_FUNCTION bool pgn_path_equal_cstring(const pgname *name, const char *text)
{
    pgn_path_block block;
    const uint64_t zeros = pgn_path_read_cstring(text, &block);
    if (!PGNAME_LIKELY(zeros != 0))
        return strncmp(name->data, text, PGNAME_DATALEN) == 0 && strlen(text) <= PGNAME_DATALEN;
    const uint64_t to_terminator = zeros ^ (zeros - 1);
    return (~pgn_path_equal_bits(pgn_path_block_at(name, 0), block) & to_terminator) == 0;
}
