/* Batches. For hashname, each name takes a 32-bit lane, and all go through the rounds together. */
#ifdef PGN_PATH_HAS_TRANSPOSE

#define PGN_PATH_LANES (PGN_PATH_WIDTH / 4)
typedef uint32_t pgn_path_lanes __attribute__((vector_size(PGN_PATH_WIDTH)));

/* The rounds are one long chain of dependent steps, so two groups of names are interleaved. */
#define PGN_PATH_GROUPS 2
#define PGN_PATH_EACH_GROUP(g)                                                                     \
    _Pragma("GCC unroll 2") for (size_t g = 0; (g) < PGN_PATH_GROUPS; (g)++)
#define PGN_PATH_BATCH (PGN_PATH_GROUPS * PGN_PATH_LANES)

struct pgn_path_group {
    pgn_path_vector words[PGNAME_BLOCK / 4];
    uint32_t lengths[PGN_PATH_LANES];
};

/* Returns the longest length. */
PGN_PATH_INLINE size_t pgn_path_gather(struct pgn_path_group *group, const pgname *const *names)
{
    uint64_t text_bits = 0;
#pragma GCC unroll 16
    for (size_t lane = 0; lane < PGN_PATH_LANES; lane++) {
        const pgn_path_block block = pgn_path_block_at(names[lane], 0);
        const uint64_t zeros = pgn_path_zero_bits(block);
        group->lengths[lane] = (uint32_t)pgn_path_lowest_bit(zeros);
        text_bits |= ~zeros & (zeros - 1);
        const pgn_path_block text = pgn_path_keep(block, pgn_path_lowest_bit(zeros));
        PGN_PATH_EACH_VECTOR (i)
            group->words[i * PGN_PATH_LANES + lane] = text.vectors[i];
    }
    const size_t longest = pgn_path_lowest_bit(~text_bits);
    PGN_PATH_EACH_VECTOR (i)
        if (i == 0 || i * PGN_PATH_WIDTH < longest) /* or else the square is all zeros */
            pgn_path_transpose(group->words + i * PGN_PATH_LANES);
    return longest;
}

/* False, with nothing stored, if a name runs past its first block. */
PGN_PATH_INLINE bool pgn_path_hash_lanes(const pgname *const *names, uint32_t *hashes)
{
    struct pgn_path_group groups[PGN_PATH_GROUPS];
    size_t longest = 0;
    for (size_t g = 0; g < PGN_PATH_GROUPS; g++) {
        const size_t length = pgn_path_gather(&groups[g], names + g * PGN_PATH_LANES);
        longest = length > longest ? length : longest;
    }
    if (PGNAME_DATALEN > PGNAME_BLOCK && longest == PGNAME_BLOCK)
        return false;

    /* Words past a name's end are zero, so a lane that has finished can go on adding them. */
    pgn_path_lanes length[PGN_PATH_GROUPS];
    pgn_path_lanes a[PGN_PATH_GROUPS];
    pgn_path_lanes b[PGN_PATH_GROUPS];
    pgn_path_lanes c[PGN_PATH_GROUPS];
    PGN_PATH_EACH_GROUP (g) {
        length[g] = (pgn_path_lanes)pgn_path_load(groups[g].lengths);
        a[g] = b[g] = c[g] = length[g] + PGN_JENKINS_START;
    }
    uint32_t word = 0;
    for (; 4 * word + PGN_JENKINS_ROUND_BYTES <= longest; word += 3) {
        PGN_PATH_EACH_GROUP (g) {
            typedef int32_t signed_lanes __attribute__((vector_size(PGN_PATH_WIDTH)));
            const pgn_path_lanes whole =
                (pgn_path_lanes)((signed_lanes)length[g] > (int32_t)(4 * word + 11));
            const pgn_path_lanes third = (pgn_path_lanes)groups[g].words[word + 2];
            a[g] += (pgn_path_lanes)groups[g].words[word];
            b[g] += (pgn_path_lanes)groups[g].words[word + 1];
            pgn_path_lanes mixed_a = a[g];
            pgn_path_lanes mixed_b = b[g];
            pgn_path_lanes mixed_c = c[g] + third;
            PGN_JENKINS_MIX(mixed_a, mixed_b, mixed_c);
            a[g] = (mixed_a & whole) | (a[g] & ~whole);
            b[g] = (mixed_b & whole) | (b[g] & ~whole);
            c[g] = (mixed_c & whole) | ((c[g] + (third << 8)) & ~whole);
        }
    }
    PGN_PATH_EACH_GROUP (g) {
        a[g] += (pgn_path_lanes)groups[g].words[word];
        if (word + 2 < PGNAME_BLOCK / 4) {
            b[g] += (pgn_path_lanes)groups[g].words[word + 1];
            c[g] += (pgn_path_lanes)groups[g].words[word + 2] << 8;
        }
    }
    PGN_PATH_EACH_GROUP (g) {
        PGN_JENKINS_FINAL(a[g], b[g], c[g]);
        memcpy(hashes + g * PGN_PATH_LANES, &c[g], sizeof c[g]);
    }
    return true;
}

#endif

PGN_PATH_FUNCTION void pgn_path_hash_fast_batch(const pgname *const *names, size_t count,
                                                uint64_t seed, uint64_t *hashes)
{
    for (size_t i = 0; i < count; i++)
        hashes[i] = pgn_path_hash_keyed(names[i], seed);
}

PGN_PATH_FUNCTION void pgn_path_hash_batch(const pgname *const *names, size_t count,
                                           uint32_t *hashes)
{
    size_t done = 0;
#ifdef PGN_PATH_HAS_TRANSPOSE
    for (; count - done >= PGN_PATH_BATCH; done += PGN_PATH_BATCH)
        if (!pgn_path_hash_lanes(names + done, hashes + done))
            for (size_t i = done; i < done + PGN_PATH_BATCH; i++)
                hashes[i] = pgn_path_hash(names[i]);
#endif
    for (; done < count; done++)
        hashes[done] = pgn_path_hash(names[done]);
}
