/* The SMgr key hashes. The values were worked out apart, from the definitions that were posted. */
#include "../library/reference.h"
#include "../unit.h"

struct smgr_key {
    uint32_t tablespace, database, file_number, backend;
};

#define smgr_key_hash hashbytes_hash
#include "model/smgr_hashes/hashbytes.h"
#undef smgr_key_hash
#define smgr_key_hash stepmix_hash
#include "model/smgr_hashes/stepmix.h"
#undef smgr_key_hash
#define smgr_key_hash rotxor_hash
#include "model/smgr_hashes/rotxor.h"

TEST(each_has_its_value)
{
    const struct smgr_key key = {1663, 16384, 16385, UINT32_MAX};
    ck_assert_uint_eq(hashbytes_hash(&key),
                      (uint32_t)reference_hash_bytes((const char *)&key, sizeof key, 0));
    ck_assert_uint_eq(stepmix_hash(&key), 0x9b0a7567);
    ck_assert_uint_eq(rotxor_hash(&key), 0x2b0d60cc);
}
