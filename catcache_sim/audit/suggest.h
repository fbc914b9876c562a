/* New names for those that do not fit, are reserved or are used twice. */
#ifndef AUDIT_SUGGEST_H
#define AUDIT_SUGGEST_H

#include "audit/filters.h"
#include "catalog/measured_names.h"

struct renaming {
    const struct measured_names *old;
    struct string_pool names;
    /* For each object, offsets in `names`; or 0 where the old name stays. */
    struct new_names {
        uint32_t schema, parent, name;
        bool has_moved; /* with a schema or a parent whose name was reserved or used twice */
    } * objects;
};

struct renaming suggest_names(const struct measured_names *old, const struct filters *filters,
                              uint32_t namedatalen);

#endif
