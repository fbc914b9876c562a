/* A hash table from a name within an owner to a value. Each map has one type of value. */
#ifndef CATALOG_SQL_APPLY_NAME_MAP_H
#define CATALOG_SQL_APPLY_NAME_MAP_H

#include "catalog/sql/apply/object.h"

/* Its strings must last as long as the map. */
struct name_key {
    const char *name;
    const struct object *owner; /* or NULL */
    uint32_t index;             /* an index_key, or 0 */
    const char *signature;      /* or NULL */
};

/* Start from zeros. */
struct name_map {
    struct id_table index;
    struct name_map_entry **entries;
    size_t count;
};

/* NULL if the key is not there. */
void *name_map_find(const struct name_map *map, struct name_key key);

/* Adds the key with a value of zeros if it is not there. Values never move, so a journal may point
 * at them. */
void *name_map_at(struct name_map *map, struct region *memory, struct name_key key,
                  size_t value_size);

void name_map_free(struct name_map *map);

#endif
