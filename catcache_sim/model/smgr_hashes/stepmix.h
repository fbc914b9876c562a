/* Models a hash proposed in 2021: a multiplication and a rotation for each field. */
#include "model/integer_hash.h"

static inline uint32_t stepmix(uint32_t hash, uint32_t field)
{
    return rotate_left(hash ^ field * 0x85ebca6b, 32 - 11) * 9;
}

static inline uint32_t smgr_key_hash(const struct smgr_key *key)
{
    const uint32_t hash = stepmix(stepmix(0, key->file_number), key->tablespace);
    return murmur_finish(stepmix(stepmix(hash, key->database), key->backend));
}
