/* PostgreSQL's values from libpgname's vector code. */
#include "model/keys/datum.h"

const bool name_key_hash_is_postgres = true;

uint32_t name_key_hash(datum key)
{
    return pgname_hash_cstring(key.text);
}

bool name_key_equal(datum stored, datum wanted)
{
    return pgname_equal_cstring(stored.name, wanted.text);
}
