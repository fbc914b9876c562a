/* Strings known by their offset. Equal strings have equal offsets, and 0 is the empty string. */
#ifndef SUPPORT_STRING_POOL_H
#define SUPPORT_STRING_POOL_H

#include "support/id_table.h"

#include <string.h>

struct string_pool {
    char *bytes;
    size_t length;
    size_t capacity;
    struct id_table interned;
};

void string_pool_init(struct string_pool *pool);
void string_pool_free(struct string_pool *pool);

/* Adds the text if it is new. That may move the pool's bytes, but offsets stay valid. */
uint32_t string_intern(struct string_pool *pool, const char *text, size_t length);

/* NO_ID if the text was never interned. */
uint32_t string_find(const struct string_pool *pool, const char *text, size_t length);

static inline bool has_string(const struct string_pool *pool, const char *text)
{
    return string_find(pool, text, strlen(text)) != NO_ID;
}

static inline const char *string_at(const struct string_pool *pool, uint32_t offset)
{
    return pool->bytes + offset;
}

#endif
