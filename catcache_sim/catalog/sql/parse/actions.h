/*
 * What a statement does with names. Each action has a type, which tells the one member of its union
 * that is set. Names are as they were meant: folded or unquoted, and whole.
 *
 * Left out is all that has no bearing on names, such as values, options and privileges.
 */
#ifndef CATALOG_SQL_PARSE_ACTIONS_H
#define CATALOG_SQL_PARSE_ACTIONS_H

#include "catalog/kinds.h"

#include <stddef.h>

#define PLACEHOLDER "var$" /* starts the name that a variable or a placeholder gets */

struct name {
    const char *text; /* NULL if none was given */
    uint32_t line;
};

struct names {
    struct name *items;
    size_t count;
};

struct path {
    struct name schema, name;
};

/* In the order in which they were written. Start from zeros. */
struct actions {
    struct action *first, *last;
};

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is declared */
#define EACH_ACTION(each, list)                                                                    \
    for (const struct action *each = (list).first; each != NULL; each = each->next)
/* NOLINTEND(bugprone-macro-parentheses) */

struct type_name {
    struct path path;
    bool is_array;
    bool is_type_of_column; /* %TYPE */
};

/* What tells objects of one name apart. */
struct signature {
    bool has_arguments; /* which may be none, as in f() */
    struct type_name *arguments;
    size_t count;
    const char *access_method; /* of an operator class or family */
};

/* An object that a statement expects to be there. */
struct target {
    enum object_kind kind;
    bool may_be_missing; /* IF EXISTS */
    bool may_be_builtin; /* so that a name that is not known says nothing */
    struct path path;
    struct signature signature;
};

/* Statements about objects. */

/* Of anything but a relation or a schema. */
struct create_object {
    enum object_kind kind;
    enum on_conflict on_conflict;
    struct path path;
    struct signature signature;
    struct path multirange; /* of a range type that names it */
    struct actions parts;
    bool is_shell; /* a type that a later statement will define */
    bool ends_at_commit;
};

struct create_relation {
    enum object_kind kind;
    enum on_conflict on_conflict;
    struct path path;
    struct actions parts;
    struct query *query; /* in place of parts */
    struct names column_aliases;
    bool is_temporary, ends_at_commit;
    bool is_typed; /* CREATE TABLE ... OF, whose columns follow those of the type */
};

struct create_schema {
    struct name name;
    enum on_conflict on_conflict;
    struct actions statements;
};

/* Also what holds any statement about a member of a table, such as CREATE INDEX. */
struct alter {
    struct target target;
    struct actions parts;
    bool is_only; /* ALTER TABLE ONLY */
};

struct drop {
    struct target *targets;
    size_t count;
    bool cascades;
};

struct rename {
    struct target target;
    struct name new_name;
};

struct set_schema {
    struct target target;
    struct name schema;
};

/*
 * The parts of an object that is being made or altered. The server chooses a name for one that has
 * none. `defined_with` is the column in whose definition a part stands, or NULL. `shape` is a hash
 * that equal definitions share.
 */

struct add_column {
    struct name name;
    enum on_conflict on_conflict;
    struct actions uses;
};

struct add_sequence {
    struct name name, column;
    const char *defined_with;
    bool is_identity;
};

struct add_check {
    enum object_kind kind; /* a check, or a not-null constraint */
    uint32_t shape;
    struct name name;
    const char *defined_with;
    struct names columns;
    bool is_no_inherit;
};

struct add_index {
    enum object_kind kind; /* an index, or the constraint that it enforces */
    enum on_conflict on_conflict;
    struct name name;
    const char *defined_with;
    struct names columns;       /* of the table, with no text for an expression */
    struct names column_names;  /* the index's own for them */
    struct names other_columns; /* in its expressions and its predicate */
    struct name existing_index; /* USING INDEX */
    uint32_t shape;             /* of its expressions, operator classes and collations */
    uint32_t form;       /* a hash of its method, its options and how many columns are keys */
    uint32_t sort_order; /* a hash too */
    bool is_unique;
};

struct add_foreign_key {
    struct name name;
    const char *defined_with;
    struct names columns;
    struct path referenced_table;
    struct names referenced_columns;
    uint32_t shape;
};

/* A trigger, policy, rule, parameter or enum label. */
struct add_member {
    enum object_kind kind;
    enum on_conflict on_conflict;
    struct name name;
    struct names columns; /* that a trigger watches */
    struct actions uses;
};

struct set_type {
    struct name column;
    struct actions uses;
};

struct owned_by {
    struct path table; /* without a name for NONE */
    struct name column;
};

struct like {
    struct path source;
    bool copies_constraints, copies_identity, copies_indexes;
};

/* Queries. */

struct query {
    struct actions steps;  /* the actions of this group, and uses */
    bool gives_output;     /* to the query around it, as the left side of a UNION does */
    bool has_unused_names; /* as the right side has */
    bool has_unknown_columns;
};

struct with_query {
    struct name name;
    struct names column_aliases;
    struct query *query;
    bool is_recursive;
};

/* An item of FROM. One that has neither a relation nor a subquery is a function. */
struct range {
    struct path relation;
    struct query *subquery;
    struct name alias;
    struct names column_aliases;
    bool is_target; /* of INSERT and its kin, which no WITH query can hide */
};

struct output_column {
    struct name name;
    bool is_implicit; /* nobody wrote the name */
};

struct column_reference {
    struct name range; /* that qualifies it */
    struct name name;
};

struct on_constraint {
    struct path table;
    struct name constraint;
};

/* PL/pgSQL. */

struct code_block {
    struct actions statements;
    struct actions handlers; /* each an ACTION_HANDLER */
};

struct handler {
    struct names conditions;
    struct actions statements;
};

/* IF, CASE or a loop. */
struct choice {
    const char *guard;       /* the condition, if it asks the catalogs; or NULL */
    struct actions branches; /* each an ACTION_BLOCK */
};

/* Sessions. */

struct connect {
    struct name database;     /* without text for the one that the history began in */
    bool may_be_same_session; /* as when a tool runs its next file */
};

struct set_search_path {
    struct names schemas;
    bool is_local;
};

enum action_type {
    ACTION_CREATE_OBJECT,
    ACTION_CREATE_RELATION,
    ACTION_CREATE_SCHEMA,
    ACTION_ALTER,
    ACTION_DROP,
    ACTION_RENAME,
    ACTION_SET_SCHEMA,
    ACTION_USE,

    ACTION_ADD_COLUMN,
    ACTION_ADD_SEQUENCE,
    ACTION_ADD_CHECK,
    ACTION_ADD_INDEX,
    ACTION_ADD_FOREIGN_KEY,
    ACTION_ADD_MEMBER,
    ACTION_SET_TYPE,
    ACTION_DROP_IDENTITY,
    ACTION_OWNED_BY,
    ACTION_LIKE,
    ACTION_INHERIT,
    ACTION_NO_INHERIT,
    ACTION_PARTITION_OF,
    ACTION_ATTACH,
    ACTION_DETACH,

    ACTION_QUERY,
    ACTION_WITH_QUERY,
    ACTION_RANGE,
    ACTION_OUTPUT_COLUMN,
    ACTION_OUTPUT_STAR,
    ACTION_COLUMN_REFERENCE,
    ACTION_ON_CONSTRAINT,

    ACTION_BLOCK,
    ACTION_HANDLER,
    ACTION_CHOICE,
    ACTION_DOUBT, /* anything may have been made or dropped here */

    ACTION_START_OVER, /* what came before was another history, of which nothing stays */
    ACTION_CONNECT,
    ACTION_SET_SEARCH_PATH,
    ACTION_LOSE_SEARCH_PATH, /* it may be anything from here on */
    ACTION_SET_DEFAULT_SEARCH_PATH,
    ACTION_SET_ROLE,
    ACTION_DISCARD,
    ACTION_DISCARD_TEMPORARY,
    ACTION_BEGIN,
    ACTION_COMMIT,
    ACTION_ROLLBACK,
    ACTION_SAVEPOINT,
    ACTION_RELEASE,
    ACTION_ROLLBACK_TO
};

/* Whether it makes, drops or moves an object by itself, and not by the actions within it. */
bool action_changes_names(enum action_type type);

/* Whether it is a whole CREATE, ALTER or DROP statement. */
bool action_is_ddl(enum action_type type);

/* A member without a comment belongs to the type of its name. */
struct action {
    enum action_type type;
    struct action *next;
    union {
        struct create_object create_object;
        struct create_relation create_relation;
        struct create_schema create_schema;
        struct alter alter;
        struct drop drop;
        struct rename rename;
        struct set_schema set_schema;
        struct target use;

        struct add_column add_column;
        struct add_sequence add_sequence;
        struct add_check add_check;
        struct add_index add_index;
        struct add_foreign_key add_foreign_key;
        struct add_member add_member;
        struct set_type set_type;
        struct name identity_column; /* DROP_IDENTITY */
        struct owned_by owned_by;
        struct like like;
        struct path parent;    /* INHERIT, NO_INHERIT and PARTITION_OF */
        struct path partition; /* ATTACH and DETACH */

        struct query query;
        struct with_query with_query;
        struct range range;
        struct output_column output_column;
        struct name starred_range; /* OUTPUT_STAR; without text for all ranges */
        struct column_reference column_reference;
        struct on_constraint on_constraint;

        struct code_block block;
        struct handler handler;
        struct choice choice;
        const char *doubt; /* its reason, to follow "because of" */

        struct connect connect;
        struct set_search_path set_search_path; /* also SET_DEFAULT_SEARCH_PATH */
        struct name role;                       /* SET_ROLE; without text for the first one again */
        enum object_kind discarded;             /* DISCARD */
        struct name savepoint;                  /* SAVEPOINT, RELEASE and ROLLBACK_TO */
    };
};

#endif
