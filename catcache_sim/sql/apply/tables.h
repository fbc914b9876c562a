/* Relations and their members. */
#ifndef SQL_APPLY_TABLES_H
#define SQL_APPLY_TABLES_H

#include "sql/apply/lookup.h"

void create_relation(struct server *server, const struct action *action);
void alter_object(struct server *server, const struct action *action);

/* The members and uses of a new object that is no relation. */
void add_parts(struct server *server, struct object *object, const struct action *action);

#endif
