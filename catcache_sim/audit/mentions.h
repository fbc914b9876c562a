/*
 * Collects the names that SQL mentions as objects of a catalog, so that findings can refer to them
 * by number. A name is known by its place, and gets one object however many runs meet it there.
 */
#ifndef AUDIT_MENTIONS_H
#define AUDIT_MENTIONS_H

#include "catalog/objects.h"
#include "catalog/sql/apply/report.h"
#include "support/number_map.h"

struct mentions {
    struct dataset catalog;
    uint32_t indexed; /* how many of its objects are in the three indexes */
    struct id_table by_place_and_owner;
    struct number_map first_of_name;
    struct number_map first_in_place; /* by the hash of a name and its place */
};

/* Starts from a copy of the catalog. */
struct mentions mentions_begin(const struct dataset *catalog);

/* Returns the number of its object. What `only_refers` uses the name and does not declare it. */
uint32_t mentions_add(struct mentions *mentions, const struct named_object *named,
                      bool only_refers);

static inline struct catalog_object *mentions_object(struct mentions *mentions, size_t id)
{
    return (struct catalog_object *)mentions->catalog.records + id;
}

/* Frees all but the catalog. */
struct dataset mentions_finish(struct mentions *mentions);

#endif
