/* hashname in batches: each name takes one 32-bit lane, and all go through the rounds together. */
#ifdef PATH_HAS_TRANSPOSE

#define PATH_LANES (PATH_WIDTH / 4)
typedef uint32_t path_lanes __attribute__((vector_size(PATH_WIDTH)));

/* False, with nothing stored, if a name runs past its first block. */
PATH_INLINE bool path_hash_lanes(const pgname *const *names, uint32_t *hashes)
{
    enum { WORDS = PGNAME_BLOCK / 4 };
    path_vector words[WORDS];
    uint32_t lengths[PATH_LANES];
    uint32_t longest = 0;
#pragma GCC unroll 16
    for (size_t lane = 0; lane < PATH_LANES; lane++) {
        const path_block block = path_block_at(names[lane], 0);
        lengths[lane] = (uint32_t)lowest_bit(path_zero_bits(block));
        longest = lengths[lane] > longest ? lengths[lane] : longest;
        const path_block text = path_keep(block, lengths[lane]);
        PATH_EACH_VECTOR (i)
            words[i * PATH_LANES + lane] = text.vectors[i];
    }
    if (PGNAME_DATALEN > PGNAME_BLOCK && longest == PGNAME_BLOCK)
        return false;
    PATH_EACH_VECTOR (i)
        path_transpose(words + i * PATH_LANES);

    /* Words past a name's end are zero, so a lane that has finished can go on adding them. */
    const path_lanes length = (path_lanes)path_load((const char *)lengths);
    path_lanes a = length + JENKINS_START, b = a, c = a;
#pragma GCC unroll 5
    for (uint32_t word = 0; word + 3 <= WORDS; word += 3) {
        if (4 * word >= PGNAME_DATALEN)
            break;
        const path_lanes whole = (path_lanes)(length >= 4 * word + 12);
        const path_lanes third = (path_lanes)words[word + 2];
        a += (path_lanes)words[word];
        b += (path_lanes)words[word + 1];
        path_lanes mixed_a = a, mixed_b = b, mixed_c = c + third;
        JENKINS_MIX(mixed_a, mixed_b, mixed_c);
        a = (mixed_a & whole) | (a & ~whole);
        b = (mixed_b & whole) | (b & ~whole);
        c = (mixed_c & whole) | ((c + (third << 8)) & ~whole);
    }
    a += (path_lanes)words[WORDS - 1];
    JENKINS_FINAL(a, b, c);
    memcpy(hashes, &c, sizeof c);
    return true;
}

#endif

PATH_FUNCTION void path_hash_batch(const pgname *const *names, size_t count, uint32_t *hashes)
{
    size_t done = 0;
#ifdef PATH_HAS_TRANSPOSE
    for (; count - done >= PATH_LANES; done += PATH_LANES)
        if (!path_hash_lanes(names + done, hashes + done))
            for (size_t i = done; i < done + PATH_LANES; i++)
                hashes[i] = path_hash(names[i]);
#endif
    for (; done < count; done++)
        hashes[done] = path_hash(names[done]);
}
