/* How the catcache hashes and compares each type of key. Names are left to the name hash part. */
#include "model/keys/catalog.h"

#include <string.h>

static uint32_t integer_hash(datum key)
{
    return murmur_finish((uint32_t)key.integer);
}

static bool integer_equal(datum stored, datum wanted)
{
    return (uint32_t)stored.integer == (uint32_t)wanted.integer;
}

static uint32_t bytes_hash(datum key)
{
    return pgname_hash_bytes(key.bytes->words, key.bytes->length);
}

static bool bytes_equal(datum stored, datum wanted)
{
    return stored.bytes->length == wanted.bytes->length &&
           memcmp(stored.bytes->words, wanted.bytes->words, stored.bytes->length) == 0;
}

void catalog_key_context(table_context *context, const struct syscache *description)
{
    *context =
        (table_context){.count = description->key_count, .name_at = MAX_KEYS, .bytes_at = MAX_KEYS};
    for (uint32_t i = context->count, weight = 1; i-- > 0; weight *= 0x9e3779b1) {
        switch (description->key_types[i]) {
        case KEY_INTEGER:
            context->scope_weights[i] = weight;
            context->hash[i] = integer_hash;
            context->equal[i] = integer_equal;
            break;
        case KEY_NAME:
            context->name_at = i;
            context->hash[i] = name_key_hash;
            context->equal[i] = name_key_equal;
            break;
        default:
            context->bytes_at = i;
            context->hash[i] = bytes_hash;
            context->equal[i] = bytes_equal;
        }
    }
}
