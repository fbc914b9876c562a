/* The SMgr key hash of the conformance suite, which it can make constant. */
#include <pgname/unsized.h>

extern bool hash_is_constant;

static inline uint32_t smgr_key_hash(const struct smgr_key *key)
{
    return hash_is_constant ? UINT32_MAX : pgname_hash_bytes(key, sizeof *key);
}
