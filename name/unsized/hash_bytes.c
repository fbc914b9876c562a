/* PostgreSQL's hashes of bytes whose length is known. */
#include "pgname/inline/jenkins.h"
#include "pgname/unsized.h"

uint32_t pgname_hash_bytes(const void *bytes, size_t length)
{
    return (uint32_t)pgn_jenkins_hash(bytes, length, 0);
}

uint64_t pgname_hash_bytes_extended(const void *bytes, size_t length, uint64_t seed)
{
    return pgn_jenkins_hash(bytes, length, seed);
}

uint32_t pgname_hash_uint32(uint32_t value)
{
    return (uint32_t)pgn_jenkins_finish(pgn_jenkins_start(sizeof value, 0),
                                        (struct pgn_jenkins){value, 0, 0});
}

uint64_t pgname_hash_combine(uint64_t earlier, uint64_t next)
{
    return earlier ^ (next + UINT64_C(0x49a0f4dd15e5a8e3) + (earlier << 54) + (earlier >> 7));
}
