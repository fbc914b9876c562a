/*
 * A name read 64 bytes at a time. Mispredicted branches on the length are what other string code
 * spends its time on; within a block there are none.
 */
#define PGN_PATH_WIDTH sizeof(pgn_path_vector)
#define PGN_PATH_VECTORS (PGNAME_BLOCK / PGN_PATH_WIDTH)
#define PGN_PATH_EACH_VECTOR(i)                                                                    \
    _Pragma("GCC unroll 8") for (size_t i = 0; (i) < PGN_PATH_VECTORS; (i)++)

typedef struct {
    pgn_path_vector vectors[PGN_PATH_VECTORS];
} pgn_path_block;

#ifndef pgn_path_lowest_bit
#define pgn_path_lowest_bit pgn_lowest_bit
#endif

#ifndef PGN_PATH_HAS_LOAD_END
PGN_PATH_INLINE pgn_path_vector pgn_path_load_end(const pgname *name, size_t offset)
{
    union {
        pgn_path_vector vector;
        uint64_t words[PGN_PATH_WIDTH / 8];
    } end;
#pragma GCC unroll 8
    for (size_t i = 0; i < PGN_PATH_WIDTH / 8; i++)
        end.words[i] = pgn_name_word(name, offset + 8 * i);
    return end.vector;
}
#endif

/* Eight words that are in the machine's own order. */
PGN_PATH_INLINE pgn_path_block pgn_path_block_of_words(const uint64_t *words)
{
    pgn_path_block block;
    PGN_PATH_EACH_VECTOR (i)
        memcpy(&block.vectors[i], (const char *)words + i * PGN_PATH_WIDTH, PGN_PATH_WIDTH);
    return block;
}

/* The block at a multiple of 64 below the name's size, as if zeros followed the name. */
PGN_PATH_INLINE pgn_path_block pgn_path_block_at(const pgname *name, size_t offset)
{
    const size_t whole_blocks_end = PGNAME_DATALEN / PGNAME_BLOCK * PGNAME_BLOCK;
    pgn_path_block block;
    if (PGNAME_DATALEN % PGNAME_BLOCK == 0 || offset != whole_blocks_end) {
        PGN_PATH_EACH_VECTOR (i)
            block.vectors[i] = pgn_path_load(name->data + offset + i * PGN_PATH_WIDTH);
    } else {
        PGN_PATH_EACH_VECTOR (i) {
            const size_t at = whole_blocks_end + i * PGN_PATH_WIDTH;
            block.vectors[i] = at + PGN_PATH_WIDTH <= PGNAME_DATALEN
                                   ? pgn_path_load(name->data + at)
                                   : pgn_path_load_end(name, at);
        }
    }
    return block;
}

PGN_PATH_INLINE uint64_t pgn_path_equal_bits(pgn_path_block x, pgn_path_block y)
{
#ifdef PGN_PATH_HAS_EQUAL_BLOCK
    return pgn_path_equal_block(x.vectors, y.vectors);
#else
    uint64_t bits = 0;
    PGN_PATH_EACH_VECTOR (i)
        bits |= pgn_path_equal_bytes(x.vectors[i], y.vectors[i]) << i * PGN_PATH_WIDTH;
    return bits;
#endif
}

PGN_PATH_INLINE uint64_t pgn_path_zero_bits(pgn_path_block block)
{
    const pgn_path_block zeros = {0};
    return pgn_path_equal_bits(block, zeros);
}

PGN_PATH_INLINE pgn_path_block pgn_path_keep(pgn_path_block block, size_t bytes)
{
    PGN_PATH_EACH_VECTOR (i)
        block.vectors[i] &= pgn_path_load(pgn_mask_keeping(bytes) + i * PGN_PATH_WIDTH);
    return block;
}

/* Names are mostly stored padded. Guessing so lets the work start before the length is known. */
PGN_PATH_INLINE pgn_path_block pgn_path_text_of(pgn_path_block block, uint64_t zero_bits)
{
    if (PGNAME_LIKELY(pgn_is_padded(zero_bits)))
        return block;
    return pgn_path_keep(block, pgn_path_lowest_bit(zero_bits));
}

PGN_PATH_INLINE size_t pgn_path_text_length(const pgname *name)
{
    size_t length = pgn_path_lowest_bit(pgn_path_zero_bits(pgn_path_block_at(name, 0)));
    for (size_t offset = PGNAME_BLOCK; offset < PGNAME_DATALEN; offset += PGNAME_BLOCK) {
        if (PGNAME_LIKELY(length < offset))
            break;
        length += pgn_path_lowest_bit(pgn_path_zero_bits(pgn_path_block_at(name, offset)));
    }
    return length;
}

PGN_PATH_FUNCTION size_t pgn_path_length(const pgname *name)
{
    return pgn_path_text_length(name);
}
