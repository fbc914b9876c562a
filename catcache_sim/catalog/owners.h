/* Finds the objects that others name as their schema, their parent or what they inherit from. */
#ifndef CATALOG_OWNERS_H
#define CATALOG_OWNERS_H

#include "catalog/objects.h"

struct owners {
    const struct dataset *catalog;
    struct id_table by_name;
    uint32_t public_schema; /* its string, or 0 */
    bool has_heirs;
};

struct owners owners_index(const struct dataset *catalog);
void owners_free(struct owners *owners);

/* An object that is listed without a schema goes to public. */
static inline uint32_t schema_or_public(const struct owners *owners, uint32_t schema)
{
    return schema != 0 ? schema : owners->public_schema;
}

/* These give NO_ID if there is none. */
uint32_t owners_find_schema(const struct owners *owners, const struct catalog_object *object);
uint32_t owners_find_parent(const struct owners *owners, const struct catalog_object *object);
uint32_t owners_find_inherited(const struct owners *owners, const struct catalog_object *table);

/* Adds each schema, table and enum that is named but not listed. */
void catalog_add_implied_owners(struct dataset *catalog);

/* A constraint and the index or trigger that backs it are one object. */

/* For each object, whether it is half of such a pair, both listed. The caller frees the result. */
bool *catalog_backing_pairs(const struct dataset *catalog);

#endif
