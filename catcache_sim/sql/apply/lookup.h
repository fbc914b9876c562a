/* From a name in a statement to the object that the server would take it for. */
#ifndef SQL_APPLY_LOOKUP_H
#define SQL_APPLY_LOOKUP_H

#include "sql/apply/names.h"

struct reference {
    enum object_kind kind;
    struct path path;
    const char *signature; /* NULL for any overload */
    bool may_be_missing;   /* IF EXISTS */
    bool may_be_builtin;
    bool drops;
};

/* NULL only if the reference allows that. What is not known is assumed, with an error if it must.
 */
struct object *resolve(struct server *server, struct reference reference);
struct object *resolve_member(struct server *server, struct object *owner,
                              struct reference reference);

/* What the action names: if it is a member, in `subject`. */
struct object *resolve_target(struct server *server, struct object *subject,
                              const struct action *action, bool drops);

struct object *resolve_relation(struct server *server, struct path path);
struct object *resolve_column(struct server *server, struct object *table, struct name name);
struct objects resolve_columns(struct server *server, struct object *table,
                               const struct names *names);

/* Where the action's object is made. */
struct object *owner_for_new(struct server *server, const struct action *action);

/* Sets an object's signature and arguments. With `depends`, it then depends on the types. */
void set_signature(struct server *server, struct object *object, const struct action *action,
                   bool depends);

#endif
