/* What the relation cache holds for one of the user's relations or indexes. */
#ifndef FOOTPRINT_RELATIONS_H
#define FOOTPRINT_RELATIONS_H

#include "footprint/inventory.h"

void count_open_relation(struct census *census, const struct relation *relation);
void count_open_index(struct census *census, const struct index *index);

size_t index_row_length(const struct index *index);

#endif
