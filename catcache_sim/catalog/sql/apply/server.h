/*
 * Models what a PostgreSQL 15 server of one size knows of names: which objects exist, under what
 * stored name, and what depends on what. Every change can be rolled back.
 *
 * A history may be partial, so what it uses without having made is assumed to exist. After an error
 * a statement goes on, to show its other faults, and is then undone.
 *
 * Left out: data, privileges, and errors that have nothing to do with names.
 */
#ifndef CATALOG_SQL_APPLY_SERVER_H
#define CATALOG_SQL_APPLY_SERVER_H

#include "catalog/objects.h"
#include "catalog/sql/apply/effect.h"
#include "catalog/sql/parse/history.h"
#include "catalog/widths.h"

/* How one object depends on another. The first four go when it goes; the rest need CASCADE. */
enum dependency {
    MEMBER_OF,
    INDEX_OF,
    PART_OF,      /* an index of its columns, a sequence of its owner */
    PARTITION_OF, /* also an index, key or trigger of the one that it was cloned from */
    INHERITS_FROM,
    IN_SCHEMA,
    USES,
    DEPENDENCY_COUNT
};

struct objects {
    struct object **items;
    size_t count;
};

/* Of an index or a constraint. */
struct definition {
    struct objects columns; /* NULL for an expression */
    struct objects used;    /* its other columns; for a foreign key, those that it refers to */
    const char **titles;
    struct object *referenced;
    uint32_t shape;
    bool is_unique, is_no_inherit;
};

struct object {
    enum object_kind kind;
    struct object *owner;   /* in which its name is unique: a schema, a table, ... */
    struct object *table;   /* of an index */
    struct object *partner; /* made and dropped with it: a constraint's index or trigger, a range's
                               multirange; and the reverse */
    struct object
        *contents; /* holds the schemas of a database, or the columns of an alias or WITH query */
    struct object *array; /* of a type */
    const char *spelling; /* as it was written; of a made-up name, before it was made to fit */
    const char *stored;
    const char *usual_name; /* what a server of the usual size stores, if that is another name */
    const char *signature;  /* argument types, or an access method */
    const char *arguments;  /* the same, for people */
    struct place place;
    const struct definition *definition;
    const struct catalog_object *original; /* if a catalog listed it */
    struct edge *dependents[DEPENDENCY_COUNT], *dependencies[DEPENDENCY_COUNT];
    uint32_t serial;
    uint32_t created_in; /* which statement */
    uint32_t dropped_by; /* which DROP */
    uint32_t freed_in;   /* which statement last tried to drop or rename it */
    uint32_t parents;    /* from which it inherits this column or check */
    uint32_t height;     /* of its tree of children */
    bool is_unlisted;    /* a catalog's table inherits it */
    bool is_alive, is_array, is_assumed, is_made_up, is_local, is_identity, is_scratch,
        has_unknown_columns;
    bool is_conditional; /* made under a condition that is about something else */
    bool is_qualified;   /* its schema was written out */
};

struct edge {
    struct object *dependent, *referenced;
    struct edge *next_dependent, *next_dependency;
    bool is_cut;
};

enum purpose {
    FOR_NAME,
    FOR_OVERLOADS,  /* the functions of one name */
    FOR_GUESS,      /* a name under which someone may look for the object in vain */
    FOR_PREFIX,     /* the start of a name that was cut */
    FOR_SCHEMA_USE, /* how many constraints of a schema have the name */
    FOR_COUNTER,    /* the last number, of so many digits, on a made-up name */
    FOR_REPORT,     /* a spelling that was reported */
    FOR_SPELLING,   /* an object whose own name is one that a cut could give */
    FOR_MISS        /* a name that a DROP or RENAME did not find, perhaps through our fault */
};

struct address {
    enum purpose purpose;
    uint32_t index; /* an index_key, or 0 */
    const struct object *owner;
    const char *name, *signature;
};

struct overload {
    struct object *function;
    struct overload *earlier;
};

struct slot {
    struct address address;
    struct object *object;
    const struct object *ghost; /* is gone in the model, and may not be in a server */
    struct overload *overloads; /* the latest first */
    uint32_t number;
    uint32_t stamp; /* of an empty slot for a name: since which statement it is known to be free */
};

/* As PL/pgSQL's handlers know them. */
struct condition {
    const char *name, *code;
};

struct named_object {
    enum object_kind kind;
    const char *schema, *parent, *name, *arguments;
    struct place place;
    bool is_made_up;
};

struct finding {
    struct named_object earlier, later;
    const char *stored;
    enum effect effect;
    bool is_duplicate;   /* one spelling twice, which fails at any size */
    bool is_same_object; /* written out under the name that was made up for it */
    const char *doubt;   /* what may have freed `earlier` unseen; or NULL */
    bool is_miss;        /* `later` reaches nothing, and was likely meant for `earlier` */
};

struct server {
    struct region memory;
    struct encoding *encoding;
    size_t limit;      /* NAMEDATALEN - 1 */
    size_t most_bytes; /* of `memory`; or 0 */

    struct objects all;
    struct slot **slots;
    size_t slot_count;
    struct id_table slot_index;
    struct change *journal;
    size_t change_count, change_capacity;
    bool skips_journal;
    uint32_t drops;      /* so far */
    struct ids releases; /* the number on each numbered name that became free */

    struct object *cluster, *first_database, *database, *session, *temporary_schema;
    struct names search_path, local_search_path;
    bool has_local_search_path;
    struct object *first_schema; /* while its CREATE SCHEMA runs */
    struct object *ending;       /* its members end at commit */
    struct savepoint *savepoint; /* the latest */
    bool is_in_transaction, is_aborted;
    size_t transaction_start;

    struct place place;
    uint32_t statement;
    uint32_t last_unseen; /* the statement at which anything may have been made or dropped unseen */
    uint32_t last_doubt;  /* at which anything may have been dropped, or gone elsewhere */
    const char *doubt;    /* what may have done so */
    uint32_t last_undone, last_drop;
    bool is_path_in_doubt;
    const char *condition;         /* under which the statement stands; or NULL */
    const struct condition *error; /* the statement's first */
    bool is_quiet; /* while a catalog is loaded: nothing is reported, and the first name stays */

    struct string_pool
        *followed; /* if set, it gets each long spelling, and declarations are kept */
    bool stops_at_collision, has_collision;
    struct named_object *declarations;
    struct finding *findings;
    struct remark *failures; /* statements that fail, with the condition */
    struct remarks unsure;   /* in words */
    size_t declaration_count, finding_count, failure_count;
    size_t longest_name;
};

#define UNLIMITED_NAMEDATALEN (UINT32_MAX / 2)

struct server *server_create(uint32_t namedatalen, struct encoding *encoding);
void server_free(struct server *server);

/* Sets a field so that a rollback restores it. */
#define CHANGE(server, field, value)                                                               \
    (note_change(server, &(field), sizeof(field)), (field) = (value))
void note_change(struct server *server, void *field, size_t size);
void roll_back_to(struct server *server, size_t change_count);

/* Rolls back, and returns what `redo` needs to make the same changes again. That frees it. */
struct undone {
    struct change *changes;
    size_t count;
};
struct undone undo(struct server *server, size_t change_count);
void redo(struct server *server, struct undone undone);

struct slot *find_slot(const struct server *server, struct address address);
struct slot *slot_at(struct server *server, struct address address);

/* It has no name yet, and is not alive. */
struct object *allocate_object(struct server *server, enum object_kind kind, struct object *owner);

/* One that only holds others. */
struct object *new_holder(struct server *server);

void add_to(struct server *server, struct objects *objects, struct object *object);

void depend(struct server *server, struct object *dependent, enum dependency how,
            struct object *referenced);

/* With `referenced` NULL, on everything. Returns whether it depended so. */
bool cease_depending(struct server *server, struct object *dependent, enum dependency how,
                     const struct object *referenced);

/* The living ones, oldest first. */
struct objects dependents_of(struct server *server, const struct object *object,
                             enum dependency how);
struct objects dependencies_of(struct server *server, const struct object *object,
                               enum dependency how);

/* Partitions and other children. */
struct objects heirs_of(struct server *server, const struct object *table);

/* Those of one kind and its subkinds, oldest first. */
struct objects members_of(struct server *server, const struct object *table, enum object_kind base);

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is declared */
#define EACH_OBJECT(each, list)                                                                    \
    for (struct objects each##_list = (list); each##_list.count > 0; each##_list.count = 0)        \
        for (struct object **each##_at = each##_list.items, *each;                                 \
             each##_at < each##_list.items + each##_list.count && (each = *each##_at, true);       \
             each##_at++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* The text itself if it fits in `limit` bytes. */
const char *cut_to(struct server *server, const char *text, size_t limit);
const char *stored_name(struct server *server, const char *spelling);

PRINTF_LIKE(2) const char *server_text(struct server *server, const char *format, ...);

#endif
