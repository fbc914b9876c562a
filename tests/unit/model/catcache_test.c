/* The catcache and its allocator, against a real server's measurements and documented behaviour. */
#include "../unit.h"
#include "layout/rows.h"
#include "worker/workloads/tuples.h"

static struct catcaches *caches;
static struct bump_context memory;

static struct catcache *fresh_cache(enum syscache_id id)
{
    if (caches != NULL)
        catcaches_destroy(caches);
    caches = catcaches_create();
    return catcache_get(caches, id);
}

static table_key numbered_key(const struct catcache *cache, uint32_t number)
{
    table_key key = {{integer_key(number), integer_key(number)}};
    char text[16];
    snprintf(text, sizeof text, "n%u", number);
    if (cache->keys.name_at < MAX_KEYS)
        key.values[cache->keys.name_at] = name_key(&memory, text);
    return key;
}

static struct catalog_row numbered_row(struct catcache *cache, uint32_t number)
{
    return make_row(&memory, cache, numbered_key(cache, number),
                    row_length(PG_CLASS_ROW, PGNAME_DATALEN), number);
}

static struct table_shape shape_of(struct catcache *cache)
{
    struct table_shape shape = {0};
    table_measure(cache->entries, &shape);
    return shape;
}

TEST(keys_combine_as_in_the_server)
{
    const table_key key = {{name_key(&memory, "pg_class"), integer_key(11)}};
    ck_assert_uint_eq(table_key_hash(&fresh_cache(RELNAMENSP)->keys, &key), 0x50f7a97f);
    ck_assert_uint_eq(murmur_finish(1259), 0xde2c5f0e);
}

#if PGNAME_DATALEN >= 32 && PGNAME_DATALEN <= 512 && (PGNAME_DATALEN & (PGNAME_DATALEN - 1)) == 0
/* The server's figure also counts the headers of new blocks, which it lists as the residual. */
TEST(memory_grows_as_in_a_real_server)
{
    struct data_file data;
    size_t checked = 0;
    for (data_open(&data, "entry_memory.csv"); data_next(&data, ",");) {
        if (data_number(&data, 0) != PGNAME_DATALEN)
            continue;
        struct catcache *cache = fresh_cache(syscache_named(data.fields[1]));
        const size_t before = arena_used_bytes(caches->arena);
        const size_t length = (size_t)data_number(&data, 4);
        ck_assert_uint_eq(shape_of(cache).size, data_number(&data, 6));
        for (uint32_t number = 1; number <= data_number(&data, 3); number++) {
            const struct catalog_row row =
                make_row(&memory, cache, numbered_key(cache, number), length, number);
            fetch_id(cache, &row.key, length > 0 ? &row : NULL);
        }
        ck_assert_uint_eq(shape_of(cache).size, data_number(&data, 7));
        ck_assert_uint_eq(arena_used_bytes(caches->arena) - before,
                          data_number(&data, 8) - data_number(&data, 12));
        const size_t ours = data.fields[1][0] == 'R'   ? PG_CLASS_ROW
                            : data.fields[1][0] == 'A' ? PG_ATTRIBUTE_ROW
                                                       : PG_TYPE_ROW;
        ck_assert(length == 0 || length == row_length(ours, PGNAME_DATALEN));
        bump_free(&memory);
        checked++;
    }
    ck_assert_uint_eq(checked, 10);
}
#endif

TEST(a_row_is_copied_whole_and_its_key_points_into_the_copy)
{
    struct catcache *cache = fresh_cache(RELNAMENSP);
    const struct catalog_row row = numbered_row(cache, 1);
    cache_entry *entry = catcache_search(cache, &row.key, &row);
    ck_assert(entry->row.bytes != row.bytes &&
              memcmp(entry->row.bytes, row.bytes, row.length) == 0);
    ck_assert_ptr_eq(entry->key.values[0].name,
                     entry->row.bytes + (row.key.values[0].name->data - row.bytes));
    ck_assert_ptr_eq(catcache_search(cache, &row.key, NULL), entry);
    ck_assert_uint_eq(entry->references, 2);
}

TEST(a_negative_entry_hides_a_new_row_until_it_is_invalidated)
{
    struct catcache *cache = fresh_cache(RELNAMENSP);
    const struct catalog_row row = numbered_row(cache, 1);
    ck_assert_uint_eq(fetch_id(cache, &row.key, NULL), 0);
    ck_assert_uint_eq(fetch_id(cache, &row.key, &row), 0);
    ck_assert_uint_eq(catcache_invalidate(cache, table_key_hash(&cache->keys, &row.key)), 1);
    ck_assert_uint_eq(fetch_id(cache, &row.key, &row), 1);
    ck_assert_uint_eq(cache->loads, 2);
}

TEST(a_referenced_entry_dies_and_is_freed_at_its_last_release)
{
    struct catcache *cache = fresh_cache(RELOID);
    const struct catalog_row row = numbered_row(cache, 1);
    cache_entry *held = catcache_search(cache, &row.key, &row);
    catcache_search(cache, &row.key, &row);
    ck_assert_uint_eq(catcache_reset(cache), 1);
    ck_assert_uint_eq(fetch_id(cache, &row.key, &row), 1);
    ck_assert(held->dead && cache->loads == 2);
    catcache_release(held);
    ck_assert_uint_eq(shape_of(cache).members, 2);
    catcache_release(held);
    ck_assert_uint_eq(shape_of(cache).members, 1);
}

static uint32_t constant_hash(datum key)
{
    (void)key;
    return 0;
}

TEST(a_match_moves_to_the_front_and_doubling_reverses_a_chain)
{
    struct catcache *cache = fresh_cache(AMOID); /* four buckets */
    cache->keys.hash[0] = constant_hash;
    struct catalog_row rows[10];
    for (uint32_t number = 1; number <= 8; number++) {
        rows[number] = numbered_row(cache, number);
        fetch_id(cache, &rows[number].key, &rows[number]);
    }
    ck_assert_uint_eq(table_next_with_hash(cache->entries, 0, NULL)->row.id, 8);
    fetch_id(cache, &rows[3].key, NULL);
    ck_assert_uint_eq(table_next_with_hash(cache->entries, 0, NULL)->row.id, 3);
    ck_assert_uint_eq(shape_of(cache).size, 4);

    rows[9] = numbered_row(cache, 9);
    fetch_id(cache, &rows[9].key, &rows[9]);
    ck_assert_uint_eq(shape_of(cache).size, 8);
    ck_assert_uint_eq(table_next_with_hash(cache->entries, 0, NULL)->row.id, 1);
    ck_assert_uint_eq(catcache_invalidate(cache, 0), 9); /* by hash, whatever the keys */
    ck_assert_uint_eq(shape_of(cache).size, 8);
}

TEST(lists_share_entries_with_searches_but_not_with_each_other)
{
    struct catcache *cache = fresh_cache(AMOPOPID);
    const struct catalog_row rows[] = {numbered_row(cache, 1), numbered_row(cache, 2)};
    bool cached[2];
    fetch_id(cache, &rows[0].key, &rows[0]);
    struct cache_list *list = catcache_search_list(cache, &rows[0].key, 1, rows, 2, cached);
    ck_assert(cached[0] && !cached[1]);
    ck_assert_ptr_eq(catcache_search_list(cache, &rows[0].key, 1, NULL, 0, NULL), list);
    catcache_search_list(cache, &rows[0].key, 2, rows, 1, cached);
    ck_assert(!cached[0] && shape_of(cache).members == 3);
}

TEST(any_invalidation_drops_every_list_but_a_held_one_keeps_its_members)
{
    struct catcache *cache = fresh_cache(ATTNAME);
    const struct catalog_row rows[] = {numbered_row(cache, 1), numbered_row(cache, 2)};
    catcache_release_list(catcache_search_list(cache, &rows[0].key, 1, rows, 2, NULL));
    ck_assert_uint_eq(catcache_invalidate(cache, 12345), 0);
    ck_assert(cache->lists.count == 0 && shape_of(cache).members == 2);

    struct cache_list *held = catcache_search_list(cache, &rows[0].key, 1, rows, 2, NULL);
    catcache_invalidate(cache, table_key_hash(&cache->keys, &rows[0].key));
    ck_assert(held->dead && held->members[0]->dead && shape_of(cache).members == 2);
    catcache_release_list(held);
    ck_assert(cache->lists.count == 0 && shape_of(cache).members == 1);
}

TEST(a_search_passes_over_a_dead_list)
{
    struct catcache *cache = fresh_cache(ATTNAME);
    const struct catalog_row rows[] = {numbered_row(cache, 1), numbered_row(cache, 2)};
    const struct cache_list *held = catcache_search_list(cache, &rows[0].key, 1, rows, 2, NULL);
    catcache_invalidate(cache, 12345);
    const struct cache_list *again = catcache_search_list(cache, &rows[0].key, 1, rows, 1, NULL);
    ck_assert(again != held && again->member_count == 1 && cache->list_loads == 2);
}

TEST(lists_double_their_buckets_and_reset_gives_all_else_back)
{
    struct catcache *cache = fresh_cache(OPERNAMENSP);
    const size_t empty = arena_used_bytes(caches->arena);
    for (uint32_t number = 1; number <= 34; number++) {
        const struct catalog_row row = numbered_row(cache, number);
        catcache_release_list(catcache_search_list(cache, &row.key, 1, &row, number % 2, NULL));
        fetch_id(cache, &row.key, NULL);
        ck_assert_uint_eq(cache->lists.size, number <= 33 ? 16 : 32);
    }
    ck_assert_uint_eq(catcache_reset(cache), 34);
    ck_assert_uint_eq(arena_used_bytes(caches->arena) - empty,
                      chunk_size(32 * (size_t)CACHE_BUCKET));
}
