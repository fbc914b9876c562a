/* Objects that cannot exist together, because one scope would hold their name twice. */
#ifndef AUDIT_CONFLICTS_H
#define AUDIT_CONFLICTS_H

#include "audit/names.h"
#include "catalog/sql/apply/effect.h"
#include "support/id_table.h"

/* What a statement does about a conflict, whose two members are the earlier and the later. */
struct consequence {
    const char *stored;
    const char *doubt; /* what may have freed the earlier one unseen; or NULL */
    enum effect effect;
    bool is_miss, is_made_up[2];
};

struct conflict {
    const struct consequence *consequence; /* NULL in a catalog */
    uint32_t first, count;                 /* in the list's members */
    enum scope scope;
    enum on_conflict on_conflict;
};

struct conflicts {
    struct conflict *items;
    size_t count;
    struct ids members;
};

/* Names that are equal as they stand, and so at any size. */
struct conflicts find_duplicates(const struct measured_names *names);

/* Names that differ until they are cut. */
struct conflicts find_collisions(const struct measured_names *names, uint32_t namedatalen);
bool has_collision(const struct measured_names *names, uint32_t namedatalen);

void conflicts_free(struct conflicts *conflicts);

static inline const uint32_t *conflict_members(const struct conflicts *conflicts, size_t index)
{
    return conflicts->members.items + conflicts->items[index].first;
}

/* As SQL spells it; NULL for RAISE_ERROR. */
const char *clause_text(enum on_conflict on_conflict);

#endif
