/* hashname in batches: each name takes one 32-bit lane, and all go through the rounds together. */
#ifdef PATH_HAS_TRANSPOSE

#define PATH_LANES (PATH_WIDTH / 4)
typedef uint32_t path_lanes __attribute__((vector_size(PATH_WIDTH)));

/* The rounds are one long chain of dependent steps, so two groups of names are interleaved. */
#define PATH_GROUPS 2
#define PATH_EACH_GROUP(g) _Pragma("GCC unroll 2") for (size_t g = 0; (g) < PATH_GROUPS; (g)++)
#define PATH_BATCH (PATH_GROUPS * PATH_LANES)

struct path_group {
    path_vector words[PGNAME_BLOCK / 4];
    uint32_t lengths[PATH_LANES];
};

/* Returns the longest length. */
PATH_INLINE size_t path_gather(struct path_group *group, const pgname *const *names)
{
    uint64_t text_bits = 0;
#pragma GCC unroll 16
    for (size_t lane = 0; lane < PATH_LANES; lane++) {
        const path_block block = path_block_at(names[lane], 0);
        const uint64_t zeros = path_zero_bits(block);
        group->lengths[lane] = (uint32_t)path_lowest_bit(zeros);
        text_bits |= ~zeros & (zeros - 1);
        const path_block text = path_keep(block, path_lowest_bit(zeros));
        PATH_EACH_VECTOR (i)
            group->words[i * PATH_LANES + lane] = text.vectors[i];
    }
    const size_t longest = path_lowest_bit(~text_bits);
    PATH_EACH_VECTOR (i)
        if (i == 0 || i * PATH_WIDTH < longest) /* or else the square is all zeros */
            path_transpose(group->words + i * PATH_LANES);
    return longest;
}

/* False, with nothing stored, if a name runs past its first block. */
PATH_INLINE bool path_hash_lanes(const pgname *const *names, uint32_t *hashes)
{
    struct path_group groups[PATH_GROUPS];
    size_t longest = 0;
    for (size_t g = 0; g < PATH_GROUPS; g++) {
        const size_t length = path_gather(&groups[g], names + g * PATH_LANES);
        longest = length > longest ? length : longest;
    }
    if (PGNAME_DATALEN > PGNAME_BLOCK && longest == PGNAME_BLOCK)
        return false;

    /* Words past a name's end are zero, so a lane that has finished can go on adding them. */
    path_lanes length[PATH_GROUPS];
    path_lanes a[PATH_GROUPS];
    path_lanes b[PATH_GROUPS];
    path_lanes c[PATH_GROUPS];
    PATH_EACH_GROUP (g) {
        length[g] = (path_lanes)path_load(groups[g].lengths);
        a[g] = b[g] = c[g] = length[g] + JENKINS_START;
    }
    uint32_t word = 0;
    for (; 4 * word + JENKINS_ROUND_BYTES <= longest; word += 3) {
        PATH_EACH_GROUP (g) {
            typedef int32_t signed_lanes __attribute__((vector_size(PATH_WIDTH)));
            const path_lanes whole =
                (path_lanes)((signed_lanes)length[g] > (int32_t)(4 * word + 11));
            const path_lanes third = (path_lanes)groups[g].words[word + 2];
            a[g] += (path_lanes)groups[g].words[word];
            b[g] += (path_lanes)groups[g].words[word + 1];
            path_lanes mixed_a = a[g];
            path_lanes mixed_b = b[g];
            path_lanes mixed_c = c[g] + third;
            JENKINS_MIX(mixed_a, mixed_b, mixed_c);
            a[g] = (mixed_a & whole) | (a[g] & ~whole);
            b[g] = (mixed_b & whole) | (b[g] & ~whole);
            c[g] = (mixed_c & whole) | ((c[g] + (third << 8)) & ~whole);
        }
    }
    PATH_EACH_GROUP (g) {
        a[g] += (path_lanes)groups[g].words[word];
        if (word + 2 < PGNAME_BLOCK / 4) {
            b[g] += (path_lanes)groups[g].words[word + 1];
            c[g] += (path_lanes)groups[g].words[word + 2] << 8;
        }
    }
    PATH_EACH_GROUP (g) {
        JENKINS_FINAL(a[g], b[g], c[g]);
        memcpy(hashes + g * PATH_LANES, &c[g], sizeof c[g]);
    }
    return true;
}

#endif

PATH_FUNCTION void path_hash_batch(const pgname *const *names, size_t count, uint32_t *hashes)
{
    size_t done = 0;
#ifdef PATH_HAS_TRANSPOSE
    for (; count - done >= PATH_BATCH; done += PATH_BATCH)
        if (!path_hash_lanes(names + done, hashes + done))
            for (size_t i = done; i < done + PATH_BATCH; i++)
                hashes[i] = path_hash(names[i]);
#endif
    for (; done < count; done++)
        hashes[done] = path_hash(names[done]);
}
