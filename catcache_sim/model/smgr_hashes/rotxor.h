/* Models a hash proposed in 2021. It leaves out the tablespace and backend, which rarely vary. */
#include "model/integer_hash.h"

static inline uint32_t smgr_key_hash(const struct smgr_key *key)
{
    return murmur_finish(rotate_left(key->file_number, 16) ^ key->database);
}
