/* A key constraint and the index that backs it are one object, as are a constraint and its trigger.
 */
#ifndef CATALOG_BACKING_H
#define CATALOG_BACKING_H

#include "catalog/catalog.h"

/* For each object, whether it is half of such a pair, both listed. The caller frees the result. */
bool *find_backing_pairs(const struct dataset *catalog);

#endif
