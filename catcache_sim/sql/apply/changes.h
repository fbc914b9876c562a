/* DROP, RENAME and SET SCHEMA. `subject` is the table or type of a member, or else NULL. */
#ifndef SQL_APPLY_CHANGES_H
#define SQL_APPLY_CHANGES_H

#include "sql/apply/server.h"

void drop_objects(struct server *server, struct object *subject, const struct action *action,
                  bool recurses);
void rename_object(struct server *server, struct object *subject, const struct action *action);
void set_schema(struct server *server, const struct action *action);

/* With all that depends on them. */
void drop_cascading(struct server *server, struct objects objects);

#endif
