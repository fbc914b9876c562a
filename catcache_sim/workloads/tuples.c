#include "workloads/tuples.h"

#include "layout/rows.h"
#include "support/fail.h"

#include <stdlib.h>

enum {
    PAGE_BYTES = 64 << 10,
    ROW_KEYS_OFFSET = 28 /* a row header and an oid */
};

struct stock_page {
    struct stock_page *next;
    char bytes[];
};

/* Zeroed, aligned to four bytes, and followed by a whole name's worth of readable bytes. */
static char *stock_take(struct stock *stock, size_t size)
{
    size = round_up(size, 4);
    if (size > stock->unused_bytes) {
        stock->unused_bytes = size > PAGE_BYTES ? size : PAGE_BYTES;
        struct stock_page *page =
            allocate_zeroed(1, sizeof *page + stock->unused_bytes + sizeof(pgname));
        page->next = stock->pages;
        stock->pages = page;
        stock->unused = page->bytes;
    }
    stock->unused += size;
    stock->unused_bytes -= size;
    return stock->unused - size;
}

void stock_free(struct stock *stock)
{
    for (struct stock_page *page = stock->pages, *next; page != NULL; page = next) {
        next = page->next;
        free(page);
    }
    *stock = (struct stock){0};
}

datum name_key(struct stock *stock, const char *text)
{
    const size_t length = pgname_clip(text, strlen(text), PGNAME_DATALEN - 1, PGNAME_UTF8);
    return (datum){.name = memcpy(stock_take(stock, length + 1), text, length)};
}

static size_t key_bytes_size(size_t length)
{
    return sizeof(struct key_bytes) + (length > 0 ? round_up(length, 4) : 4);
}

datum bytes_key(struct stock *stock, const void *bytes, size_t length)
{
    struct key_bytes *key = (void *)stock_take(stock, key_bytes_size(length));
    key->length = (uint32_t)length;
    memcpy(key->words, bytes, length);
    return (datum){.bytes = key};
}

struct catalog_row make_row(struct stock *stock, const struct catcache *cache, table_key key,
                            size_t length, uint32_t id)
{
    datum *name = cache->keys.name_at < MAX_KEYS ? &key.values[cache->keys.name_at] : NULL;
    datum *bytes = cache->keys.bytes_at < MAX_KEYS ? &key.values[cache->keys.bytes_at] : NULL;
    const size_t name_size = name != NULL ? stored_name_width(PGNAME_DATALEN) : 0;
    const size_t bytes_size = bytes != NULL ? key_bytes_size(bytes->bytes->length) : 0;
    const size_t least = ROW_KEYS_OFFSET + name_size + bytes_size + sizeof id;
    if (length < least)
        length = least;

    char *row = stock_take(stock, length);
    if (name != NULL)
        name->name = memcpy(row + ROW_KEYS_OFFSET, name->name, strlen(name->name->data));
    if (bytes != NULL)
        bytes->bytes = memcpy(row + ROW_KEYS_OFFSET + name_size, bytes->bytes, bytes_size);
    memcpy(row + length - sizeof id, &id, sizeof id);
    return (struct catalog_row){key, row, (uint32_t)length, id};
}

void stock_take_back(struct stock *stock, const struct catalog_row *row)
{
    const size_t size = round_up(row->length, 4);
    stock->unused = memset(stock->unused - size, 0, size);
    stock->unused_bytes += size;
}

/* The number comes early, so that the names stay distinct at every size. */
datum table_name_key(struct stock *stock, uint32_t table)
{
    static const char *const subjects[] = {
        "users",          "orders", "invoice_lines",      "audit_log",
        "session_tokens", "stock",  "payment_allocations"};
    char text[64];
    snprintf(text, sizeof text, "t%u_%s", table, subjects[table % LENGTH_OF(subjects)]);
    return name_key(stock, text);
}

const char *column_name(uint32_t column)
{
    static const char *const names[] = {"id",     "tenant_id",  "name",       "status",
                                        "amount", "created_at", "updated_at", "description"};
    return names[column % LENGTH_OF(names)];
}

uint64_t count_loads(const struct catcaches *caches)
{
    uint64_t loads = 0;
    for (size_t id = 0; id < SYSCACHE_COUNT; id++)
        if (caches->by_id[id] != NULL)
            loads += caches->by_id[id]->loads + caches->by_id[id]->list_loads;
    return loads;
}

void describe_caches(const struct catcaches *caches, struct workload_facts *facts)
{
    facts->cache_bytes = arena_used_bytes(caches->arena);
    for (size_t id = 0; id < SYSCACHE_COUNT; id++)
        if (caches->by_id[id] != NULL)
            table_measure(caches->by_id[id]->entries, &facts->shape);
}
