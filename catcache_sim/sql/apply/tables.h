/* Relations and their members. */
#ifndef SQL_APPLY_TABLES_H
#define SQL_APPLY_TABLES_H

#include "sql/apply/lookup.h"

void create_relation(struct server *server, const struct action *action);
void alter_object(struct server *server, const struct action *action);

/* Gives the child its parent's columns and checks. False, with an error, if it can be no child. */
bool inherit(struct server *server, struct object *parent, struct object *child,
             enum dependency how);

/* The members and uses of a new object that is no relation. */
void add_parts(struct server *server, struct object *object, const struct action *action);

#endif
