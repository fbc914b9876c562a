/* hashname, one name at a time. */

#ifndef PATH_HAS_EARLY_ZEROS
PATH_INLINE uint32_t path_early_zeros(const pgname *name)
{
    return (uint32_t)path_zero_bits(path_block_at(name, 0));
}
#endif

/*
 * A round that counts only if 12 bytes remain: running it anyway costs less than guessing wrong.
 * `tail` is set to 12 if it counted, and else to 0.
 */
PATH_INLINE struct jenkins path_optional_round(struct jenkins state, const char *bytes, size_t rest,
                                               size_t *tail)
{
    const struct jenkins mixed = jenkins_round(state, bytes);
#ifdef PGNAME_X86
    /* Compilers turn several choices on one condition back into a branch. */
    size_t taken = 0;
    __asm__("cmp %4, %5; cmovae %4, %3; cmovae %6, %0; cmovae %7, %1; cmovae %8, %2"
            : "+&r"(state.a), "+&r"(state.b), "+&r"(state.c), "+&r"(taken)
            : "r"(JENKINS_ROUND_BYTES), "r"(rest), "r"(mixed.a), "r"(mixed.b), "r"(mixed.c)
            : "cc");
    *tail = taken;
#else
    const uint32_t mask = -(uint32_t)(rest >= JENKINS_ROUND_BYTES);
    *tail = JENKINS_ROUND_BYTES & mask;
    state.a ^= (state.a ^ mixed.a) & mask;
    state.b ^= (state.b ^ mixed.b) & mask;
    state.c ^= (state.c ^ mixed.c) & mask;
#endif
    return state;
}

/* Hashes the `rest` bytes, fewer than 24, that start at `offset`. */
PATH_INLINE uint64_t path_finish(struct jenkins state, const pgname *name, size_t offset,
                                 size_t rest)
{
    /* Only the last tail of the buffer has no twelve bytes to read and mask. */
    const size_t last_tail = PGNAME_DATALEN / JENKINS_ROUND_BYTES * JENKINS_ROUND_BYTES;
    size_t tail = 0;
    if (PGNAME_LIKELY(offset != last_tail))
        state = path_optional_round(state, name->data + offset, rest, &tail);
    const char *bytes = name->data + offset + tail;
    const char *mask = mask_keeping(rest - tail);
    const struct jenkins unmasked =
        PGNAME_LIKELY(offset + JENKINS_ROUND_BYTES < last_tail || offset + tail != last_tail)
            ? (struct jenkins){jenkins_word(bytes), jenkins_word(bytes + 4),
                               jenkins_word(bytes + 8)}
            : jenkins_tail(name->data + last_tail, PGNAME_DATALEN - last_tail);
    return jenkins_finish(state, (struct jenkins){unmasked.a & jenkins_word(mask),
                                                  unmasked.b & jenkins_word(mask + 4),
                                                  unmasked.c & jenkins_word(mask + 8)});
}

/* For 24 bytes or more. Rounds go in pairs, so that there is one branch for every 24 bytes. */
PATH_INLINE uint64_t path_hash_pairs(const pgname *name, size_t length, uint64_t seed)
{
    struct jenkins state = jenkins_start(length, seed);
    if (PGNAME_DATALEN < JENKINS_PAIR_BYTES)
        return path_finish(state, name, 0, length);
    state = jenkins_pair(state, name->data);
    if (PGNAME_DATALEN < 2 * JENKINS_PAIR_BYTES || length < 2 * JENKINS_PAIR_BYTES)
        return path_finish(state, name, JENKINS_PAIR_BYTES, length - JENKINS_PAIR_BYTES);
    size_t offset = JENKINS_PAIR_BYTES;
    do {
        state = jenkins_pair(state, name->data + offset);
        offset += JENKINS_PAIR_BYTES;
    } while (PGNAME_DATALEN >= 3 * JENKINS_PAIR_BYTES && offset + JENKINS_PAIR_BYTES <= length);
    return path_finish(state, name, offset, length - offset);
}

/* Out of line, so that short names need not save the registers that it uses. */
__attribute__((noinline)) PATH_FUNCTION uint32_t path_hash_longer(const pgname *name, size_t length)
{
    return (uint32_t)path_hash_pairs(name, length, 0);
}

PATH_FUNCTION uint32_t path_hash(const pgname *name)
{
    const uint32_t early_zeros = path_early_zeros(name);
    /* Measured before the branch, the length is ready if the branch was guessed wrong. */
    const size_t length = path_text_length(name);
    __asm__ volatile("" : : "r"(length));
    if (early_zeros << (32 - JENKINS_PAIR_BYTES) == 0)
        return path_hash_longer(name, length);
    const size_t short_length = path_lowest_bit(early_zeros);
    return (uint32_t)path_finish(jenkins_start(short_length, 0), name, 0, short_length);
}

PATH_FUNCTION uint64_t path_hash_extended(const pgname *name, uint64_t seed)
{
    const size_t length = path_text_length(name);
    return length < JENKINS_PAIR_BYTES ? path_finish(jenkins_start(length, seed), name, 0, length)
                                       : path_hash_pairs(name, length, seed);
}
