/* Giving objects their names, and taking them away. */
#ifndef SQL_APPLY_NAMES_H
#define SQL_APPLY_NAMES_H

#include "sql/apply/findings.h"

enum {
    PREFIX_BYTES = 40 /* what a tool keeps of a name at least, when it shortens it with a hash */
};

/* The index_key under which names of this kind are looked up. */
uint32_t lookup_index(enum object_kind kind);

/* These make an object that has not yet been entered. */
struct object *new_object(struct server *server, enum object_kind kind, struct object *owner,
                          struct name name);
struct object *new_clone(struct server *server, const struct object *original,
                         struct object *owner);

/* For a name that a statement writes out. */
void declare_object(struct server *server, const struct object *object);

/* What has the name that the object wants; or NULL. */
struct object *rival_of(struct server *server, const struct object *object);
struct object *find_stored(const struct server *server, enum object_kind kind,
                           const struct object *owner, const char *stored, const char *signature);

/* Whether something that was not understood may have changed it since. */
bool is_uncertain(const struct server *server, const struct object *object);

/*
 * Returns the object that then has the name: the rival, if `on_conflict` lets the statement pass.
 * After an error it is the new one.
 */
struct object *enter(struct server *server, struct object *object, enum on_conflict on_conflict);

/* For the second of two objects that share a name, of which the first has reported any conflict. */
void enter_partner(struct server *server, struct object *object, struct object *partner);

void remove_name(struct server *server, struct object *object);

/* Gives it the name and owner of `model`, which was never entered. */
void take_name(struct server *server, struct object *object, const struct object *model);

#endif
