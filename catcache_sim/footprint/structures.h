/* The structures of the two caches that can hold a name, as requests for a census. */
#ifndef FOOTPRINT_STRUCTURES_H
#define FOOTPRINT_STRUCTURES_H

#include "footprint/census.h"
#include "layout/rows.h"
#include "layout/syscaches.h"

enum {
    MODELLED_VERSION = 18,
    ASSUMED_COLUMNS = 10,
    TYPICAL_COLUMN_NAME_BYTES = 10
};

static inline struct held_names one_name(size_t bytes)
{
    return (struct held_names){1, (uint32_t)bytes};
}

static inline struct held_names typical_columns(uint32_t count)
{
    return (struct held_names){count, count * TYPICAL_COLUMN_NAME_BYTES};
}

#define NO_NAMES ((struct held_names){0, 0})
#define TYPICAL_NAME one_name(TYPICAL_NAME_BYTES)

/* The catalog caches. Start from zeros, and count the buckets last. */
struct catcache_census {
    struct census *census;
    size_t entries[SYSCACHE_COUNT];
};

void catcache_census_add_entries(struct catcache_census *caches, enum syscache_id cache,
                                 size_t row_without_names, struct held_names names, size_t count);

/* `name` is NO_NAMES if no key is one. */
void catcache_census_add_negative_entries(struct catcache_census *caches, enum syscache_id cache,
                                          struct held_names name, size_t count);
void catcache_census_add_list(struct catcache_census *caches, size_t members,
                              struct held_names name);
void catcache_census_add_buckets(struct catcache_census *caches);

/* An entry of the relation cache, without what only some relations have. */
void census_add_relation(struct census *census, size_t name_bytes, struct held_names columns,
                         uint32_t version);
struct request request_for_descriptor(struct held_names columns, uint32_t version);

/* A structure that the allocator rounds up, so that its cost rises in steps. */
struct stepped {
    const char *name;
    struct request request;
};

extern const struct stepped stepped_structures[];
extern const size_t stepped_structure_count;

/* The largest size at which it takes no more than at this one. */
uint32_t stepped_same_up_to(const struct stepped *structure, uint32_t size);

#endif
