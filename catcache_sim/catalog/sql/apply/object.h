/* The objects in the model of a server, and the dependencies between them. */
#ifndef CATALOG_SQL_APPLY_OBJECT_H
#define CATALOG_SQL_APPLY_OBJECT_H

#include "catalog/objects.h"
#include "catalog/sql/parse/history.h"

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
    struct objects columns;    /* NULL for an expression */
    struct objects used;       /* its other columns; for a foreign key, those that it refers to */
    const char *column_names;  /* an index's own, joined */
    struct object *referenced; /* the table, for a foreign key */
    uint32_t shape, form, sort_order; /* as in its action */
    bool is_unique, is_no_inherit;
};

struct object {
    enum object_kind kind;
    uint32_t serial;
    struct place place;

    const char *spelling; /* as it was written; of a made-up name, before it was made to fit */
    const char *stored;
    const char *usual_name; /* what a server of the usual size stores, if that is another name */
    const char *signature;  /* what tells it from others of its name, such as argument types */
    const char *arguments;  /* its argument types, for people */

    struct object *owner; /* in which its name is unique: a schema, a table, ... */
    struct object *table; /* of an index */
    /* Two that are made and dropped together: a constraint and its index or trigger, or a range and
     * its multirange. */
    struct object *partner;
    struct object *array;         /* of a type */
    struct object *schema_holder; /* of a database: the owner of its schemas */
    struct object *stands_for; /* of an alias or a WITH query: the relation that has its columns */
    const struct definition *definition;
    const struct catalog_object *original; /* if a catalog listed it */
    struct edge *dependents[DEPENDENCY_COUNT], *dependencies[DEPENDENCY_COUNT];

    const char *terms; /* of the guard under which it was made; or NULL */

    uint32_t created_in; /* which statement */
    uint32_t dropped_by; /* which DROP */
    uint32_t freed_in;   /* which statement last tried to drop or rename it */
    uint32_t parents;    /* from which it inherits this column or check */
    uint32_t height;     /* of its tree of children */

    bool is_alive;
    bool is_assumed;         /* it was used or announced, and never defined */
    bool is_made_up;         /* the server chose its name */
    bool is_local;           /* it has a definition of its own, and is not just copied */
    bool is_scratch;         /* it lasts only for a query */
    bool is_unlisted;        /* a catalog's table inherits it */
    bool is_conditional;     /* it was made under a condition that is about something else */
    bool is_qualified;       /* its schema was written out */
    bool has_unsure_schema;  /* it was not, and the search path was in doubt */
    bool has_guessed_schema; /* it got its name in such a statement */
    bool is_array, is_identity, has_unknown_columns;
};

struct edge {
    struct object *dependent, *referenced;
    struct edge *next_dependent, *next_dependency;
    bool is_cut;
};

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is declared */
#define EACH_OBJECT(each, list)                                                                    \
    for (struct objects each##_list = (list); each##_list.count > 0; each##_list.count = 0)        \
        for (struct object **each##_at = each##_list.items, *each;                                 \
             each##_at < each##_list.items + each##_list.count && (each = *each##_at, true);       \
             each##_at++)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
