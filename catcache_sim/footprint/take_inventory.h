/* Counts a catalog's objects into an inventory. */
#ifndef FOOTPRINT_TAKE_INVENTORY_H
#define FOOTPRINT_TAKE_INVENTORY_H

#include "footprint/inventory.h"

enum owner {
    USER_OBJECTS,
    BUILTIN_OBJECTS
};

/* The catalog must outlast it. */
struct inventory take_inventory(const struct dataset *catalog, enum owner owner);
void inventory_free(struct inventory *inventory);

#endif
