/* New names for those that do not fit or are used twice. */
#ifndef AUDIT_SUGGEST_H
#define AUDIT_SUGGEST_H

#include "audit/audit.h"

/* The objects under their new names, which are added to the catalog's strings. The caller frees
 * them. */
struct catalog_object *suggest_names(const struct audit *audit, uint32_t namedatalen);

#endif
