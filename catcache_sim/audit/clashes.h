/* Objects that cannot exist together, because one scope would hold their name twice. */
#ifndef AUDIT_CLASHES_H
#define AUDIT_CLASHES_H

#include "audit/names.h"
#include "sql/apply/effect.h"
#include "support/ids.h"

/* What a history's statement does about a clash. Its two members are the earlier and the later. */
struct story {
    const char *stored;
    enum effect effect;
    bool is_miss, is_made_up[2];
};

struct clash {
    const struct story *story; /* NULL in a catalog */
    uint32_t first, count;     /* in the list's members */
    enum scope scope;
    enum silence silence;
};

struct clashes {
    struct clash *items;
    size_t count;
    struct ids members;
};

/* Names that are equal as they stand, and so at any size. */
struct clashes find_duplicates(const struct measured_names *names);

/* Names that differ until they are cut. */
struct clashes find_collisions(const struct measured_names *names, uint32_t namedatalen);
bool has_collision(const struct measured_names *names, uint32_t namedatalen);

void clashes_free(struct clashes *clashes);

static inline const uint32_t *clash_members(const struct clashes *clashes, size_t index)
{
    return clashes->members.items + clashes->items[index].first;
}

/* As SQL spells it; NULL for NEVER_SILENT. */
const char *silent_clause(enum silence silence);

#endif
