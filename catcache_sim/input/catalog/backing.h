/* A key constraint and its index are one object, as are a constraint trigger and its trigger. */
#ifndef INPUT_CATALOG_BACKING_H
#define INPUT_CATALOG_BACKING_H

#include "input/catalog/catalog.h"

/* For each object, whether the catalog also lists its twin. The caller frees the result. */
bool *find_twins(const struct dataset *catalog);

#endif
