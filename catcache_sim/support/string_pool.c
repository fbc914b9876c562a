#include "support/string_pool.h"

#include "support/fail.h"
#include "support/text_hash.h"

#include <stdlib.h>
#include <string.h>

void string_pool_init(struct string_pool *pool)
{
    *pool = (struct string_pool){.bytes = allocate_zeroed(1, 1), .length = 1, .capacity = 1};
}

void string_pool_free(struct string_pool *pool)
{
    free(pool->bytes);
    id_table_free(&pool->interned);
    *pool = (struct string_pool){0};
}

static uint32_t find_hashed(const struct string_pool *pool, const char *text, size_t length,
                            uint32_t hash)
{
    EACH_ID (offset, &pool->interned, hash) {
        const char *known = string_at(pool, offset);
        if (strncmp(known, text, length) == 0 && known[length] == '\0')
            return offset;
    }
    return NO_ID;
}

uint32_t string_find(const struct string_pool *pool, const char *text, size_t length)
{
    return length > 0 ? find_hashed(pool, text, length, text_hash(text, length, 0)) : 0;
}

uint32_t string_intern(struct string_pool *pool, const char *text, size_t length)
{
    if (length == 0)
        return 0;
    const uint32_t hash = text_hash(text, length, 0);
    const uint32_t known = find_hashed(pool, text, length, hash);
    if (known != NO_ID)
        return known;
    if (pool->length + length >= NO_ID)
        fail("the names together pass the limit of 4 GiB");

    const uint32_t offset = (uint32_t)pool->length;
    pool->length += length + 1;
    pool->bytes = grow_array(pool->bytes, &pool->capacity, pool->length, 1);
    memcpy(pool->bytes + offset, text, length);
    pool->bytes[offset + length] = '\0';
    id_table_add(&pool->interned, hash, offset);
    return offset;
}
