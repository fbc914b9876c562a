/* What a catalog amounts to in PostgreSQL's own tables, including the rows that follow from others.
 */
#ifndef FOOTPRINT_INVENTORY_H
#define FOOTPRINT_INVENTORY_H

#include "input/catalog/catalog.h"
#include "support/system/text.h"

enum {
    ASSUMED_COLUMNS = 10
};

struct relation {
    uint32_t schema, name;
    bool is_table; /* and so opened by a backend that touches every table */
    bool has_not_null;
    uint32_t columns, checks, triggers, extra_bytes;
};

struct index {
    uint32_t columns;
    bool is_on_table;
};

struct inventory {
    struct relation *relations;
    struct index *indexes;
    size_t relation_count, relation_capacity, index_count, index_capacity;
    size_t tables, sequences, column_types;
    size_t class_rows, attribute_rows, type_rows, function_rows, trigger_rows, label_rows;
    size_t plain_constraints, foreign_keys, checks, class_extra_bytes;
    struct words assumptions; /* what the file did not say */
};

enum owner {
    USER_OBJECTS,
    BUILTIN_OBJECTS
};

struct inventory take_inventory(const struct dataset *catalog, enum owner owner);
void inventory_free(struct inventory *inventory);

#endif
