/* hashname, one name at a time. */

/* A round that counts only if `wanted`. Running it anyway costs less than guessing wrong. */
PATH_INLINE struct jenkins path_round_if(bool wanted, struct jenkins state, const char *bytes)
{
    const struct jenkins mixed = jenkins_round(state, bytes);
    const uint32_t mask = -(uint32_t)wanted;
    state.a ^= (state.a ^ mixed.a) & mask;
    state.b ^= (state.b ^ mixed.b) & mask;
    state.c ^= (state.c ^ mixed.c) & mask;
    return state;
}

PATH_INLINE uint64_t path_hash_seeded(const pgname *name, uint64_t seed)
{
    const size_t length = path_text_length(name);
    const size_t tail_start = (uint32_t)length / JENKINS_ROUND_BYTES * JENKINS_ROUND_BYTES;
    struct jenkins state = path_round_if(tail_start > 0, jenkins_start(length, seed), name->data);
    for (size_t at = JENKINS_ROUND_BYTES; at < tail_start; at += JENKINS_ROUND_BYTES)
        state = jenkins_round(state, name->data + at);

    /* Only the last tail of the buffer has no twelve bytes to read and mask. */
    const size_t last_tail = PGNAME_DATALEN / JENKINS_ROUND_BYTES * JENKINS_ROUND_BYTES;
    const struct jenkins unmasked =
        PGNAME_LIKELY(tail_start != last_tail)
            ? (struct jenkins){jenkins_word(name->data + tail_start),
                               jenkins_word(name->data + tail_start + 4),
                               jenkins_word(name->data + tail_start + 8)}
            : jenkins_tail(name->data + last_tail, PGNAME_DATALEN - last_tail);
    const char *mask = mask_keeping(length - tail_start);
    return jenkins_finish(state, (struct jenkins){unmasked.a & jenkins_word(mask),
                                                  unmasked.b & jenkins_word(mask + 4),
                                                  unmasked.c & jenkins_word(mask + 8)});
}

PATH_FUNCTION uint32_t path_hash(const pgname *name)
{
    return (uint32_t)path_hash_seeded(name, 0);
}

PATH_FUNCTION uint64_t path_hash_extended(const pgname *name, uint64_t seed)
{
    return path_hash_seeded(name, seed);
}
