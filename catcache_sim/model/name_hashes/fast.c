/* libpgname's fast hash. Catcache hashes are never stored, so a server would be free to use it. */
#include "model/keys/datum.h"

const bool name_key_hash_is_postgres = false;

uint32_t name_key_hash(datum key)
{
    return (uint32_t)pgname_hash_fast_cstring(key.text, 0);
}

bool name_key_equal(datum stored, datum wanted)
{
    return pgname_equal_cstring(stored.name, wanted.text);
}
