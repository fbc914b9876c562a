/* Indexes and foreign keys, and their clones on partitions. */
#ifndef SQL_APPLY_KEYS_H
#define SQL_APPLY_KEYS_H

#include "sql/apply/members.h"

void add_index(struct server *server, struct object *table, const struct action *action,
               bool recurses);
void add_foreign_key(struct server *server, struct object *table, const struct action *action);

/* For LIKE. The copy gets a name of its own. */
struct object *copy_index(struct server *server, struct object *table, const struct object *index);

/* Gives a new partition what its parent has, unless it has the like already. */
void clone_keys(struct server *server, struct object *parent, struct object *partition);
void release_keys(struct server *server, struct object *partition);

#endif
