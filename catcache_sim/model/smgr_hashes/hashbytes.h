/* Models PostgreSQL today: hash_bytes over the key's 16 bytes. */
#include <pgname/unsized.h>

static inline uint32_t smgr_key_hash(const struct smgr_key *key)
{
    return pgname_hash_bytes(key, sizeof *key);
}
