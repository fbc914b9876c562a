/* Names in the model of a server: how they conflict, and how they are given, made up and found. */
#ifndef CATALOG_SQL_APPLY_NAMES_H
#define CATALOG_SQL_APPLY_NAMES_H

#include "catalog/sql/apply/server.h"

/* Errors, and the one rule: two spellings reach one object, or a reference misses its object. */

extern const struct condition error_dependent_objects, error_wrong_object_type,
    error_invalid_definition, error_invalid_name, error_transaction_state;

const struct condition *error_duplicate(enum object_kind kind);
const struct condition *error_undefined(enum object_kind kind);

/* The statement fails, though it goes on for now. */
void error_raise(struct server *server, const struct condition *condition);

struct named_object report_name_of(const struct object *object);
void report_declaration(struct server *server, const struct object *object);

/* One name twice. A name that looks cut may stand for two, if their objects differ. */
bool objects_are_named_alike(struct server *server, const struct object *one,
                             const struct object *other);

/*
 * For two that are not known to meet, as when one was only taken to exist. Returns whether their
 * spellings are cut alike, which is a possible collision. `doubt` may be NULL.
 */
bool report_if_cut_alike(struct server *server, const struct object *rival,
                         const struct object *object, const char *doubt);

/* An object is made or renamed, and its rival has the name. */
void report_rivals(struct server *server, const struct object *rival, const struct object *object,
                   enum effect effect);

/* A reference found this object. It is reported if it was spelled otherwise. */
void report_other_spelling(struct server *server, struct object *object, struct name name,
                           enum effect effect);

/* The same for a use, which may be the first to give the whole of a name that came cut. */
void report_reference(struct server *server, struct object *object, struct name name);

/* For an object that is to be made only if it is not there, and that has no rival. */
void report_if_made_again(struct server *server, const struct object *object);

/* `doubt` is why the name may not be meant for that object; or NULL. */
void report_miss(struct server *server, const struct object *meant, struct name name,
                 enum effect effect, const char *doubt);

/* What the model is not sure of. */

/* What is there may be gone from here on. The reason follows "because of". */
void doubt_raise(struct server *server, const char *reason);
void doubt_search_path(struct server *server);
void doubt_note_miss(struct server *server, const char *stored);

/* For a new object. `schema` has no text unless the statement gives one. */
void doubt_note_schema(const struct server *server, struct object *object, struct name schema);

/*
 * What is named under an unknown search path may be in any schema. So it may meet a name that is
 * cut alike in another one. The first is for an object that takes its name, and the second for a
 * name that IF EXISTS did not find in the owner.
 */
void doubt_other_schemas(struct server *server, struct object *object);
void doubt_missing_in_schema(struct server *server, enum object_kind kind, struct object *owner,
                             struct name name);

/* The last such reason since the object was made, or NULL. */
const char *doubt_since_made(const struct server *server, const struct object *object);

/* Whether something that was not seen may have changed it since. */
bool doubt_covers(const struct server *server, const struct object *object);

/* Whether the statement stands under a condition that does not name the object. */
bool doubt_guard_ignores(const struct server *server, const struct object *object);

/* What is freed under such a condition may still be in the way of another spelling. */
void doubt_freed_name(struct server *server, struct name_entry *entry, const struct object *object);

/* So may what a table got before it was made, as the files may be out of order. */
void doubt_early_members(struct server *server, const struct object *table,
                         const struct object *assumed);

/* And so may the members of a table that was freed so, in one that is made only if that is gone. */
void doubt_kept_members(struct server *server, const struct name_entry *entry,
                        const struct object *table);

/* The object takes a name that such a one may still have. */
void doubt_taken_name(struct server *server, const struct name_entry *entry,
                      const struct object *object);

/* Why the rival may not be in the object's way after all; or NULL. */
const char *doubt_why_gone(struct server *server, const struct object *rival,
                           const struct object *object);

/* The object is made under a name that was taken to exist already. */
void doubt_early_use(struct server *server, const struct object *assumed,
                     const struct object *object);

/* For two of one spelling. If the rival may be gone, lists that as unsure and returns true. */
bool doubt_excuses_duplicate(struct server *server, const struct object *rival,
                             const struct object *object);

/* Giving objects their names, and taking them away. */

/* The index_key under which names of this kind are looked up. */
uint32_t namespace_index(enum object_kind kind);

/* Adds the entry if it is not there. */
struct name_entry *namespace_entry(struct server *server, struct name_key key);

/* Notes that the model has seen what becomes of this spelling. Making an object does so too. */
void report_followed(struct server *server, const char *spelling);

/* These make an object that has not yet been entered. */
struct object *object_create(struct server *server, enum object_kind kind, struct object *owner,
                             struct name name);
struct object *object_clone(struct server *server, const struct object *original,
                            struct object *owner);

/* For a name that a statement writes out. */
void object_declare(struct server *server, const struct object *object);

/* What has the name that the object wants; or NULL. */
struct object *namespace_rival(struct server *server, const struct object *object);
struct object *namespace_find(const struct server *server, enum object_kind kind,
                              const struct object *owner, const char *stored,
                              const char *signature);

/*
 * Returns the object that then has the name: the rival, if `on_conflict` lets the statement pass.
 * After an error it is the new one.
 */
struct object *namespace_enter(struct server *server, struct object *object,
                               enum on_conflict on_conflict);

/* For the second of two objects that share a name, of which the first has reported any conflict. */
void namespace_enter_partner(struct server *server, struct object *object, struct object *partner);

void namespace_remove(struct server *server, struct object *object);

/* Gives it the name and owner of `model`, which was never entered. */
void namespace_rename(struct server *server, struct object *object, const struct object *model);

/* Names that are near an object's, and that someone may write for it. */

void near_names_add(struct server *server, struct object *object);

/* Whether it is as long as a stock server leaves a name that it cuts, and a tool likewise. */
bool near_names_looks_cut(const struct server *server, const char *name);

/*
 * A dump or a catalog has a long name as its server cut it. If that is how the object got its name,
 * it takes this one for its whole spelling.
 */
void near_names_restore_spelling(struct server *server, struct object *object, const char *name);

/* In these two, an owner of NULL stands for any, and for any kind. */

/* The object that has what a stock server would leave of this name for all of its own; or NULL. */
const struct object *near_names_find_already_cut(struct server *server, enum object_kind kind,
                                                 const struct object *owner, const char *name);

/* The object that a reference which reaches nothing was likely meant for; or NULL. */
const struct object *near_names_find_meant(struct server *server, enum object_kind kind,
                                           const struct object *owner, const char *name);

/* Whether a living object is spelled so, and the name is as long as a cut one. */
bool near_names_is_spelling(const struct server *server, const char *name);

/* What the new object would meet at 64, if that may have come with its name cut; or NULL. */
const struct object *near_names_find_cut_rival(struct server *server, const struct object *object);

/* The names that the server makes up: ChooseRelationName, ChooseConstraintName and their kin. */

struct recipe {
    const struct object *table;
    const char *columns; /* joined, or NULL */
    const char *label;
    bool avoids_relations, avoids_constraints; /* of the table's schema */
};

/* Names an object that has not been entered. */
void make_up_name(struct server *server, struct object *object, struct recipe recipe);
const char *make_up_array_name(struct server *server, const struct object *schema,
                               const char *element);

/* Its name is free, and may have had a number, as t_a_key2 has. */
void make_up_release_number(struct server *server, const struct object *object);
void make_up_multirange_name(struct server *server, struct object *multirange,
                             const struct object *range);

/* The columns' part of an index's name, in which a repeated name gets a number. */
const char *make_up_index_columns(struct server *server, const struct names *names);

const char *make_up_joined(struct server *server, const char *const *names, size_t count);

/* From a name in a statement to the object that the server would take it for. */

/* What a statement wants of the object. */
enum intent {
    TO_USE,
    TO_RENAME, /* or to move */
    TO_DROP
};

struct reference {
    enum object_kind kind;
    struct path path;
    const char *signature; /* NULL for any overload */
    bool may_be_missing;   /* IF EXISTS */
    bool may_be_builtin;
    enum intent intent;
};

/* What is not known is assumed, even after an error. NULL only if the reference allows it. */
struct object *lookup_object(struct server *server, struct reference reference);
struct object *lookup_member(struct server *server, struct object *owner,
                             struct reference reference);

/* A member is looked for in `subject`. */
struct object *lookup_target(struct server *server, struct object *subject,
                             const struct target *target, enum intent intent);

struct object *lookup_relation(struct server *server, struct path path);
struct object *lookup_column(struct server *server, struct object *table, struct name name);
struct objects lookup_columns(struct server *server, struct object *table,
                              const struct names *names);

/* Where a new object goes. `schema` has no text unless the statement gives one. */
struct object *lookup_owner_for_new(struct server *server, enum object_kind kind,
                                    struct name schema);

struct resolved_signature {
    const char *key;       /* equal for equal types or access methods; or NULL */
    const char *arguments; /* for people; or NULL */
};

/* `dependent` comes to depend on the types, unless it is NULL. */
struct resolved_signature lookup_signature(struct server *server, const struct signature *signature,
                                           struct object *dependent);

#endif
