/* How the catcache hashes and compares each type of key. Names are left to the name hash part. */
#include "model/keys/catalog.h"

#include <string.h>

/* int4hashfast and int4eqfast, which also serve for oids; the narrower types differ little. */
uint32_t integer_key_hash(datum key)
{
    return murmur_finish((uint32_t)key.integer);
}

static bool integer_equal(datum stored, datum wanted)
{
    return (uint32_t)stored.integer == (uint32_t)wanted.integer;
}

/* oidvectorhashfast and texthashfast, and their comparisons */
uint32_t bytes_key_hash(datum key)
{
    return pgname_hash_bytes(key.bytes->words, key.bytes->length);
}

bool bytes_key_equal(datum stored, datum wanted)
{
    return stored.bytes->length == wanted.bytes->length &&
           memcmp(stored.bytes->words, wanted.bytes->words, stored.bytes->length) == 0;
}

/* GetCCHashEqFuncs, for each key */
void catalog_key_context(table_context *context, const struct syscache *description)
{
    *context =
        (table_context){.count = description->key_count, .name_at = MAX_KEYS, .bytes_at = MAX_KEYS};
    const uint32_t golden_ratio = 0x9e3779b1; /* of 2^32: odd, and its powers are far apart */
    uint32_t weight = 1;
    for (uint32_t i = context->count; i-- > 0; weight *= golden_ratio) {
        switch (description->key_types[i]) {
        case KEY_INTEGER:
            context->scope_weights[i] = weight;
            context->hash[i] = integer_key_hash;
            context->equal[i] = integer_equal;
            break;
        case KEY_NAME:
            context->name_at = i;
            context->hash[i] = name_key_hash;
            context->equal[i] = name_key_equal;
            break;
        default:
            context->bytes_at = i;
            context->hash[i] = bytes_key_hash;
            context->equal[i] = bytes_key_equal;
        }
    }
}
