/* Objects that cannot exist together, because one scope would hold their name twice. */
#ifndef CATALOG_CONFLICTS_H
#define CATALOG_CONFLICTS_H

#include "catalog/measured_names.h"
#include "support/id_table.h"

struct conflict {
    const struct consequence *consequence; /* of a conflict in SQL, for the audit; or NULL */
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
struct conflicts conflicts_find_duplicates(const struct measured_names *names);

/* Names that differ until they are cut. */
struct conflicts conflicts_find_collisions(const struct measured_names *names,
                                           uint32_t namedatalen);

/*
 * It may be larger than a server can be. `ignored` is nonzero for each object that is of no
 * interest, or NULL.
 */
uint32_t conflicts_size_without_collision(const struct measured_names *names,
                                          const uint8_t *ignored);

/* `is_kept` has an element for each conflict. */
void conflicts_keep(struct conflicts *conflicts, const bool *is_kept);

void conflicts_append(struct conflicts *conflicts, const struct conflicts *more);
void conflicts_free(struct conflicts *conflicts);

static inline const uint32_t *conflict_members(const struct conflicts *conflicts, size_t index)
{
    return conflicts->members.items + conflicts->items[index].first;
}

/* As SQL spells it; NULL for RAISE_ERROR. */
const char *conflict_clause(enum on_conflict on_conflict);

#endif
