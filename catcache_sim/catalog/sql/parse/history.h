/*
 * SQL, reduced to what it does with names. It is parsed once, and apply/ applies it once for each
 * size. Names are as they were meant: folded or unquoted, and whole.
 */
#ifndef CATALOG_SQL_PARSE_HISTORY_H
#define CATALOG_SQL_PARSE_HISTORY_H

#include "catalog/kinds.h"
#include "catalog/sql/parse/includes.h"
#include "support/number_map.h"
#include "support/region.h"
#include "support/string_pool.h"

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

/* Beside each are the fields that it uses, other than `kind` and `path`. */
enum action_type {
    ACTION_CREATE,          /* other: a range's multirange. children: members and uses */
    ACTION_CREATE_RELATION, /* columns: a view's. children: members, or a query */
    ACTION_ALTER,           /* children: what is done to it, or to its members */
    ACTION_DROP,            /* children: a use of each object */
    ACTION_RENAME,          /* other: the new name */
    ACTION_SET_SCHEMA,      /* other: the schema */
    ACTION_USE,

    /* On the relation or type that is being made or altered. Without a name, one is made up. */
    ACTION_ADD_COLUMN,      /* children: uses */
    ACTION_ADD_SEQUENCE,    /* other: its column */
    ACTION_ADD_CHECK,       /* used, shape */
    ACTION_ADD_INDEX,       /* columns, titles, used, shape. other: an index to take over */
    ACTION_ADD_FOREIGN_KEY, /* columns, shape. other and used: what it refers to */
    ACTION_ADD_MEMBER,      /* children: uses */
    ACTION_SET_TYPE,        /* children: uses */
    ACTION_DROP_IDENTITY,
    ACTION_OWNED_BY, /* other: the column */
    ACTION_LIKE,
    ACTION_INHERIT,
    ACTION_NO_INHERIT,
    ACTION_PARTITION_OF,
    ACTION_ATTACH,
    ACTION_DETACH,

    /* A query's children are these, uses, and further queries. */
    ACTION_QUERY,
    ACTION_WITH,   /* columns. children: its query */
    ACTION_FROM,   /* other: the alias. columns. children: a query, in place of a path */
    ACTION_OUTPUT, /* without a name, all the columns of path.schema, or of everything */
    ACTION_COLUMN, /* path.schema is what qualifies it */

    ACTION_BLOCK,      /* children: statements, and then handlers */
    ACTION_HANDLER,    /* columns: its conditions. children */
    ACTION_CHOICE,     /* note: its condition. children: a block for each branch */
    ACTION_DOUBT,      /* note: why anything may have been dropped here */
    ACTION_DOUBT_PATH, /* names may go elsewhere from here on; with a role, if it has a schema */

    ACTION_SET_SEARCH_PATH, /* columns: the schemas */
    ACTION_BEGIN,
    ACTION_COMMIT,
    ACTION_ROLLBACK,
    ACTION_SAVEPOINT,
    ACTION_RELEASE,
    ACTION_ROLLBACK_TO,
    ACTION_DROP_ALL, /* of a kind that lasts a session; for KIND_TABLE the temporary ones */
    ACTION_CONNECT   /* a new session, on the database that is named or else on the first */
};

enum like_option {
    LIKE_CONSTRAINTS = 1 << 2,
    LIKE_IDENTITY = 1 << 5,
    LIKE_INDEXES = 1 << 6
};

struct action {
    enum action_type type;
    enum object_kind kind;
    struct path path, other;
    struct names columns; /* of an index: with no text for an expression */
    struct names titles;  /* what an index calls its columns */
    struct names used;
    struct action *arguments; /* a use of each argument's type */
    struct action *children, *last_child, *next;
    const char *method; /* of an operator class or family */
    const char *note;
    const char *of_column; /* the column in whose definition a constraint stands */
    uint32_t shape;        /* equal for equal definitions; for LIKE, its options */
    uint8_t on_conflict;   /* an enum on_conflict; IF_NOT_EXISTS stands for IF EXISTS too */

    bool has_signature : 1;
    bool is_array : 1;
    bool may_be_builtin : 1; /* so that a name that is not known says nothing */
    bool cascades : 1;
    bool is_only : 1;       /* ALTER TABLE ONLY */
    bool is_no_inherit : 1; /* a check */
    bool is_set_local : 1;
    bool is_target : 1;        /* of INSERT and its kin, which no WITH query can hide */
    bool has_unused_names : 1; /* a query such as the right side of a UNION */
    bool is_temporary : 1;
    bool ends_at_commit : 1;
    bool is_unique : 1;
    bool is_identity : 1;
    bool is_recursive : 1;
    bool is_implicit : 1;  /* an output's name that nobody wrote, or a type given as %TYPE */
    bool gives_output : 1; /* a query whose columns are those of the one that it is in */
    bool has_unknown_columns : 1;
    bool is_shell : 1; /* a type that a later statement will define */
};

struct place {
    const char *file;
    uint32_t line;
};

struct statement {
    struct place place;
    struct action *actions;
    bool is_in_migration; /* whose tool runs the file in one transaction */
    bool is_conditional;  /* under psql's \if */
};

struct remark {
    struct place place;
    const char *text;
    uint32_t fingerprint; /* of an unread statement, by which --accept knows it */
};

/* A name that some size could cut, where it was first seen. */
struct identifier {
    struct place place;
    const char *text;
    enum object_kind kind;
    uint32_t placeholder; /* a hash of one that stands for its schema, or 0 */
    bool is_written;      /* as a name, or in a string after CREATE or the like */
    bool is_made_unseen;  /* it seems so, where the model does not look */
    bool may_get_suffix;
};

struct remarks {
    struct remark *items;
    size_t count;
};

#define GUESSED_ORDER "guessed"

struct history {
    struct region memory;
    struct statement *statements;
    size_t count;
    size_t statements_read;
    size_t statements_followed; /* that make, change or drop something, and were understood */
    size_t unread_parts;
    uint32_t fingerprint;   /* of what is being read */
    struct remarks unread;  /* with the reason */
    struct remarks skipped; /* files, with the reason */
    const char *order;      /* of migrations: a tool's name, or GUESSED_ORDER; or NULL */
    struct identifier *identifiers;
    size_t identifier_count;

    struct includes includes;
    struct id_table identifiers_by_text;
    struct string_pool functions;  /* by name */
    struct number_map makes_names; /* for each of those, whether calling it could */
    bool knows_builtin_functions;
    bool has_placeholders;
    bool has_busy_trigger, has_busy_event_trigger; /* whose function could change names */
    bool may_have_own_types; /* so that a type's name does not give another dialect away */
};

void history_init(struct history *history);

const char *keep_text(struct history *history, const char *text);
void add_name(struct history *history, struct names *names, struct name name);
struct action *add_action(struct history *history, struct action *parent, enum action_type type);

/* The statement's actions are the children of `holder`. */
void add_statement(struct history *history, struct statement statement,
                   const struct action *holder);

void add_remark(struct history *history, struct remarks *remarks, struct place place,
                const char *text);

/* The result lasts until the next call. */
struct identifier *note_identifier(struct history *history, struct place place,
                                   enum object_kind kind, const char *name);
void note_doubt(struct history *history, struct action *holder, const char *reason);
void note_unread(struct history *history, struct action *holder, struct place place,
                 const char *reason);

#endif
