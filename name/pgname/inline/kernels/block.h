/*
 * A name read 64 bytes at a time. Mispredicted branches on the length are what other string code
 * spends its time on; within a block there are none.
 */
#define PATH_WIDTH sizeof(path_vector)
#define PATH_VECTORS (PGNAME_BLOCK / PATH_WIDTH)
#define PATH_EACH_VECTOR(i) _Pragma("GCC unroll 8") for (size_t i = 0; (i) < PATH_VECTORS; (i)++)

typedef struct {
    path_vector vectors[PATH_VECTORS];
} path_block;

#ifndef path_lowest_bit
#define path_lowest_bit lowest_bit
#endif

#ifndef PATH_HAS_LOAD_END
PATH_INLINE path_vector path_load_end(const pgname *name, size_t offset)
{
    union {
        path_vector vector;
        uint64_t words[PATH_WIDTH / 8];
    } end;
#pragma GCC unroll 8
    for (size_t i = 0; i < PATH_WIDTH / 8; i++)
        end.words[i] = name_word(name, offset + 8 * i);
    return end.vector;
}
#endif

/* The block at a multiple of 64 below the name's size, as if zeros followed the name. */
PATH_INLINE path_block path_block_at(const pgname *name, size_t offset)
{
    const size_t whole_blocks_end = PGNAME_DATALEN / PGNAME_BLOCK * PGNAME_BLOCK;
    path_block block;
    if (PGNAME_DATALEN % PGNAME_BLOCK == 0 || offset != whole_blocks_end) {
        PATH_EACH_VECTOR (i)
            block.vectors[i] = path_load(name->data + offset + i * PATH_WIDTH);
    } else {
        PATH_EACH_VECTOR (i) {
            const size_t at = whole_blocks_end + i * PATH_WIDTH;
            block.vectors[i] = at + PATH_WIDTH <= PGNAME_DATALEN ? path_load(name->data + at)
                                                                 : path_load_end(name, at);
        }
    }
    return block;
}

PATH_INLINE uint64_t path_equal_bits(path_block x, path_block y)
{
    uint64_t bits = 0;
    PATH_EACH_VECTOR (i)
        bits |= path_equal_bytes(x.vectors[i], y.vectors[i]) << i * PATH_WIDTH;
    return bits;
}

PATH_INLINE uint64_t path_zero_bits(path_block block)
{
    const path_block zeros = {0};
    return path_equal_bits(block, zeros);
}

PATH_INLINE path_block path_keep(path_block block, size_t bytes)
{
    PATH_EACH_VECTOR (i)
        block.vectors[i] &= path_load(mask_keeping(bytes) + i * PATH_WIDTH);
    return block;
}

/* Names are mostly stored padded. Guessing so lets the work start before the length is known. */
PATH_INLINE path_block path_text_of(path_block block, uint64_t zero_bits)
{
    if (PGNAME_LIKELY((zero_bits | (zero_bits - 1)) == PGNAME_ONES))
        return block;
    return path_keep(block, path_lowest_bit(zero_bits));
}

PATH_INLINE size_t path_text_length(const pgname *name)
{
    size_t length = path_lowest_bit(path_zero_bits(path_block_at(name, 0)));
    for (size_t offset = PGNAME_BLOCK; offset < PGNAME_DATALEN; offset += PGNAME_BLOCK) {
        if (PGNAME_LIKELY(length < offset))
            break;
        length += path_lowest_bit(path_zero_bits(path_block_at(name, offset)));
    }
    return length;
}

PATH_FUNCTION size_t path_length(const pgname *name)
{
    return path_text_length(name);
}
