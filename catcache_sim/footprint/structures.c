#include "footprint/structures.h"

#include "support/fail.h"

/* Sizes of the server's structures, less any name. */
enum {
    ENTRY = CACHE_ENTRY_HEADER + CACHE_ROW_PADDING,
    RELATION_DATA = 488,    /* RelationData */
    CLASS_FORM = 80,        /* the fixed part of a pg_class row */
    DESCRIPTOR_HEADER = 24, /* TupleDescData */
    DESCRIPTOR_COLUMN = 52, /* a CompactAttribute of 16, and the fixed part of a pg_attribute row */
    DESCRIPTOR_COLUMN_FROM_16 = 40,
    DESCRIPTOR_COLUMN_BEFORE_16 = 48,
    LIST_MEMBER = 8
};

void catcache_census_add_entries(struct catcache_census *caches, enum syscache_id cache,
                                 size_t row_without_names, struct held_names names, size_t count)
{
    census_add(caches->census,
               (struct request){(uint32_t)(ENTRY + row_without_names), names, false}, count);
    caches->entries[cache] += count;
}

/* Without a row to point into, a name that is a key gets a chunk of its own. */
static void count_keys(struct census *census, struct held_names name, size_t count)
{
    if (name.count > 0)
        census_add(census, (struct request){.names = name}, count);
}

void catcache_census_add_negative_entries(struct catcache_census *caches, enum syscache_id cache,
                                          struct held_names name, size_t count)
{
    census_add_bytes(caches->census, CACHE_ENTRY_HEADER, count);
    count_keys(caches->census, name, count);
    caches->entries[cache] += count;
}

void catcache_census_add_list(struct catcache_census *caches, size_t members,
                              struct held_names name)
{
    census_add_bytes(caches->census, CACHE_LIST_HEADER + members * LIST_MEMBER, 1);
    count_keys(caches->census, name, 1);
}

/* RehashCatCache. A backend starts with the first buckets. */
void catcache_census_add_buckets(struct catcache_census *caches)
{
    for (enum syscache_id cache = 0; cache < SYSCACHE_COUNT; cache++) {
        const size_t buckets = next_power_of_two((caches->entries[cache] + 1) / 2);
        if (buckets > syscaches[cache].initial_buckets)
            census_add_bytes(caches->census, buckets * CACHE_BUCKET, 1);
    }
}

struct request request_for_descriptor(struct held_names columns, uint32_t version)
{
    uint32_t column = DESCRIPTOR_COLUMN;
    if (version > 0 && version < MODELLED_VERSION) /* 0 if a trace does not say */
        column = version < 16 ? DESCRIPTOR_COLUMN_BEFORE_16 : DESCRIPTOR_COLUMN_FROM_16;
    return (struct request){DESCRIPTOR_HEADER + columns.count * column, columns, true};
}

/* AllocateRelationDesc */
void census_add_relation(struct census *census, size_t name_bytes, struct held_names columns,
                         uint32_t version)
{
    census_add_bytes(census, RELATION_DATA, 1);
    census_add(census, (struct request){CLASS_FORM, one_name(name_bytes), true}, 1);
    census_add(census, request_for_descriptor(columns, version), 1);
}

const struct stepped stepped_structures[] = {
    {"catcache: pg_class row", {ENTRY + PG_CLASS_ROW, {1, 0}, false}},
    {"catcache: pg_attribute row", {ENTRY + PG_ATTRIBUTE_ROW, {1, 0}, false}},
    {"catcache: pg_type row", {ENTRY + PG_TYPE_ROW, {1, 0}, false}},
    {"relcache: pg_class row", {CLASS_FORM, {1, 0}, true}},
    {"relcache: 1 column", {DESCRIPTOR_HEADER + DESCRIPTOR_COLUMN, {1, 0}, true}},
    {"relcache: 10 columns", {DESCRIPTOR_HEADER + 10 * DESCRIPTOR_COLUMN, {10, 0}, true}},
};
const size_t stepped_structure_count = LENGTH_OF(stepped_structures);

uint32_t stepped_same_up_to(const struct stepped *structure, uint32_t size)
{
    const size_t bytes = request_price(structure->request, size);
    while (request_price(structure->request, size + 1) == bytes)
        size++;
    return size;
}
