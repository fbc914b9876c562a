/* PostgreSQL's hashes of bytes whose length is known. */
#include "pgname/inline/jenkins.h"
#include "pgname/unsized.h"

PGNAME_INLINE uint64_t hash_seeded_bytes(const char *bytes, size_t length, uint64_t seed)
{
    struct pgn_jenkins state = pgn_jenkins_start(length, seed);
    for (; length >= PGN_JENKINS_ROUND_BYTES; length -= PGN_JENKINS_ROUND_BYTES) {
        state = pgn_jenkins_round(state, bytes);
        bytes += PGN_JENKINS_ROUND_BYTES;
    }
    return pgn_jenkins_finish(state, pgn_jenkins_tail(bytes, length));
}

uint32_t pgname_hash_bytes(const void *bytes, size_t length)
{
    return (uint32_t)hash_seeded_bytes(bytes, length, 0);
}

uint64_t pgname_hash_bytes_extended(const void *bytes, size_t length, uint64_t seed)
{
    return hash_seeded_bytes(bytes, length, seed);
}

uint32_t pgname_hash_uint32(uint32_t value)
{
    return (uint32_t)pgn_jenkins_finish(pgn_jenkins_start(sizeof value, 0),
                                        (struct pgn_jenkins){value, 0, 0});
}
