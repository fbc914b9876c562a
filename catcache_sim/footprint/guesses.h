/* What stands in for the things that a catalog file does not say. */
#ifndef FOOTPRINT_GUESSES_H
#define FOOTPRINT_GUESSES_H

#include "footprint/inventory.h"

enum {
    TYPICAL_STATISTICS_ROW = 600,
    TYPICAL_TREE = 1000, /* of a policy or a rule */
    TYPICAL_CHECK_TEXT = 400
};

/* How often the catalog did not say. */
struct guesses {
    size_t extra_bytes, toast, index_columns, constraint_kinds, parents;
    size_t statistics, hidden_statistics, dropped_columns, definitions, trees, index_methods;
};

/* Fills in the columns, defaults and views' trees that are missing, and words all assumptions. */
void complete_inventory(struct inventory *inventory, struct guesses *guessed);

#endif
