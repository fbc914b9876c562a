/* What each kind of statement does to the model of a server. */
#ifndef CATALOG_SQL_APPLY_STATEMENTS_H
#define CATALOG_SQL_APPLY_STATEMENTS_H

#include "catalog/sql/apply/names.h"
#include "catalog/sql/apply/server.h"

/*
 * Follows the names in queries and expressions. A column that is not found is no error here: it may
 * be a variable, an output's alias, or a column of something that is not known.
 */

struct result {
    struct objects columns; /* not entered anywhere */
    struct objects used;
    bool has_unknown_columns;
};

struct result query_run(struct server *server, const struct query *query,
                        const struct names *aliases);

/* Gives a view or a new table the result's columns. A view also depends on what was used. */
void query_store_result(struct server *server, struct object *relation,
                        const struct result *result);

/* Columns are looked for in `table`, and `user` depends on what is found. Either may be NULL. */
void apply_use(struct server *server, struct object *table, struct object *user,
               const struct action *action);
void apply_uses(struct server *server, struct object *table, struct object *user,
                struct actions uses);

/* Columns, checks and triggers, which children inherit; and policies, rules and the like. */

/* The same definition over another table's columns of the same names. */
const struct definition *definition_on(struct server *server, const struct definition *definition,
                                       struct object *table);
void dependency_add_all(struct server *server, struct object *object, enum dependency how,
                        struct objects columns);

void member_add_column(struct server *server, struct object *table, const struct add_column *add,
                       bool is_new_table);
void member_add_check(struct server *server, struct object *table, const struct add_check *add,
                      bool recurses);
void member_add(struct server *server, struct object *owner, const struct add_member *add);

/* A column or check of a parent's; or with `is_copy`, of the table that this one is LIKE. */
void member_inherit(struct server *server, struct object *table, struct object *member,
                    bool is_copy);
void partition_clone_triggers(struct server *server, const struct object *parent,
                              struct object *partition);

static inline bool is_inheritable(const struct object *member)
{
    return kinds[member->kind].inheritance == BY_ALL_CHILDREN &&
           (member->definition == NULL || !member->definition->is_no_inherit);
}

/* Indexes and foreign keys, and their clones on partitions. */

void index_add(struct server *server, struct object *table, const struct add_index *add,
               bool recurses);
void foreign_key_add(struct server *server, struct object *table,
                     const struct add_foreign_key *add);

/* KIND_INDEX, or the kind of the constraint that it enforces. */
enum object_kind index_role(const struct object *index);

bool objects_have_same_names(struct objects left, struct objects right);

/* An index or foreign key of the partition's own that can stand for the parent's; or NULL. */
struct object *partition_find_equal(struct server *server, const struct object *partition,
                                    const struct object *wanted);
void partition_clone_index(struct server *server, struct object *partition, struct object *index);

/* For LIKE. The copy gets a name of its own. */
struct object *index_copy(struct server *server, struct object *table, const struct object *index);

/* Gives a new partition what its parent has, unless it has the like already. */
void partition_clone_keys(struct server *server, struct object *parent, struct object *partition);
void partition_release_keys(struct server *server, struct object *partition);

/* DROP, RENAME and SET SCHEMA. `subject` is the table or type of a member, or else NULL. */

void apply_drop(struct server *server, struct object *subject, const struct drop *drop,
                bool recurses);
void apply_rename(struct server *server, struct object *subject, const struct rename *rename);
void apply_set_schema(struct server *server, const struct set_schema *move);

/* Whether a statement about that kind may name the object. */
bool object_is_of_kind(const struct object *object, enum object_kind kind);

/* With all that depends on them. */
void drop_cascading(struct server *server, struct objects objects);

/* Connections, transactions and savepoints, and what ends with them. */

/* Ends the session that there is. */
void session_start(struct server *server, struct connect connect);

/* Returns whether the action was one of those about the session. */
bool session_apply(struct server *server, const struct action *action);

/* Keeps all changes, and drops what ends at commit. */
void session_end_transaction(struct server *server);

/* Makes the catalog's objects, before a history begins. The catalog must not move. */
void apply_catalog(struct server *server, const struct dataset *catalog);

/* Relations and their members. */

void apply_create_relation(struct server *server, const struct create_relation *create);
void apply_alter(struct server *server, const struct alter *alter);

/* Gives the child its parent's columns and checks. False, with an error, if it can be no child. */
bool inheritance_link(struct server *server, struct object *parent, struct object *child,
                      enum dependency how);

/* The same, and a partition gets its parent's keys too. */
void inheritance_add(struct server *server, struct object *parent, struct object *child,
                     enum dependency how);
void inheritance_remove(struct server *server, struct object *parent, struct object *child,
                        enum dependency how);

/* Both may be indexes. */
void partition_attach(struct server *server, struct object *parent, struct object *child);

/* The members and uses of a new object that is no relation. */
void apply_parts_of_new(struct server *server, struct object *object, struct actions parts);

#endif
