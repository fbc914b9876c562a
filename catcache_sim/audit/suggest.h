/* New names for those that do not fit or are used twice. */
#ifndef AUDIT_SUGGEST_H
#define AUDIT_SUGGEST_H

#include "audit/audit.h"

struct renaming {
    struct string_pool names;
    /* For each object, offsets in `names`; or 0 where the old name stays. */
    struct new_names {
        uint32_t schema, parent, name;
        bool has_moved; /* with a schema or a parent whose name was reserved or used twice */
    } * objects;
};

struct renaming suggest_names(const struct audit *audit, uint32_t namedatalen);
void renaming_free(struct renaming *renaming);

#endif
