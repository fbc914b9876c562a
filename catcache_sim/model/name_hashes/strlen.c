/* Models PostgreSQL today: measure the string, hash that many bytes, compare with strncmp. */
#include "model/keys/datum.h"

#include <string.h>

const bool name_key_hash_is_postgres = true;

uint32_t name_key_hash(datum key)
{
    return pgname_hash_bytes(key.text, strlen(key.text));
}

bool name_key_equal(datum stored, datum wanted)
{
    return strncmp(stored.name->data, wanted.text, PGNAME_DATALEN) == 0;
}
