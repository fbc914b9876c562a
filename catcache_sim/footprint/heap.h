#ifndef FOOTPRINT_HEAP_H
#define FOOTPRINT_HEAP_H

#include "footprint/inventory.h"

/* The catalogs on disk. `size` is a NAMEDATALEN, or VARIABLE_LENGTH. */
uint64_t catalog_heap_bytes(const struct inventory *own, const struct inventory *builtin,
                            uint32_t size);

#endif
