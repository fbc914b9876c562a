/* Which objects' findings someone wants to hear of. */
#ifndef AUDIT_FILTERS_H
#define AUDIT_FILTERS_H

#include "audit/names.h"
#include "support/system/text.h"

struct filters {
    struct words schemas, excluded_schemas; /* patterns, as for a shell */
    bool excludes_extensions;
    const struct dataset *accepted; /* or NULL */
    bool accepted_has_kinds;        /* each row is then one object, and not every one of its name */
};

/* A pattern of `schemas` that nothing matches, and so would give a false all-clear; or NULL. */
const char *unmatched_schema(const struct dataset *catalog, const struct filters *filters);

/* An enum filter_result for each object, lasting until exit; or NULL if nothing is set. */
const uint8_t *apply_filters(const struct dataset *catalog, const struct filters *filters);

#endif
