/*
 * Models PostgreSQL before 2002: all NAMEDATALEN bytes are hashed, so a search string must first be
 * padded. The byte hash is today's, not the slower one of that time.
 */
#include "model/keys/datum.h"

#include <string.h>

const bool name_key_hash_is_postgres = false;

uint32_t name_key_hash(datum key)
{
    pgname padded;
    stpncpy(padded.data, key.text, PGNAME_DATALEN);
    return pgname_hash_bytes(&padded, sizeof padded);
}

bool name_key_equal(datum stored, datum wanted)
{
    return strncmp(stored.name->data, wanted.text, PGNAME_DATALEN) == 0;
}
