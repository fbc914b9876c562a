/* Columns, checks and triggers, which children inherit; and policies, rules and the like. */
#ifndef SQL_APPLY_MEMBERS_H
#define SQL_APPLY_MEMBERS_H

#include "sql/apply/lookup.h"

/* The same definition over another table's columns of the same names. */
const struct definition *definition_on(struct server *server, const struct definition *definition,
                                       struct object *table);
void depend_on_all(struct server *server, struct object *object, enum dependency how,
                   struct objects columns);

void add_column(struct server *server, struct object *table, const struct action *action,
                bool is_new_table);
void add_check(struct server *server, struct object *table, const struct action *action,
               bool recurses);
void add_member(struct server *server, struct object *owner, const struct action *action);

/* A column or check of a parent's; or with `is_copy`, of the table that this one is LIKE. */
void inherit_member(struct server *server, struct object *table, struct object *member,
                    bool is_copy);
void clone_triggers(struct server *server, const struct object *parent, struct object *partition);

static inline bool is_inheritable(const struct object *member)
{
    return kinds[member->kind].inheritance == BY_ALL_CHILDREN &&
           (member->definition == NULL || !member->definition->is_no_inherit);
}

#endif
