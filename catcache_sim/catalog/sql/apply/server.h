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

#include "catalog/sql/apply/journal.h"
#include "catalog/sql/apply/name_map.h"
#include "catalog/sql/apply/report.h"
#include "catalog/widths.h"

/* What is known of one stored name in one unique index. */
struct name_entry {
    struct object *object; /* NULL if the name is free */
    uint32_t free_since;   /* which statement; 0 if that is not known */
    /* It is gone in the model, and may still have the name in a real server. */
    const struct object *possible_holder;
};

/* Objects of one stored name, the latest first. Some may be gone. */
struct namesake {
    struct object *object;
    struct namesake *earlier;
};

struct system_catalog {
    struct objects objects; /* all that were ever made, by serial */
    struct object *cluster, *first_database;
    struct name_map names;            /* to a struct name_entry */
    struct name_map overloads;        /* functions, to a struct namesake * */
    struct name_map constraint_names; /* to how many constraints of a schema have the name */
    uint32_t drops;                   /* so far */
    uint32_t started_in; /* the statement at which the history last started over; or 0 */
};

/* Each maps to a struct object *. They tell what a reference that goes wrong was meant for. */
struct near_names {
    struct name_map guesses;     /* a name under which someone may look for the object in vain */
    struct name_map prefixes;    /* the start of a name that was cut */
    struct name_map already_cut; /* a whole name that looks as if a stock server had cut it */
    struct name_map restored;    /* the whole name that such an object turned out to have */
    struct name_map spellings;   /* a whole name that is as long as a cut one */
};

struct session {
    struct object *database;
    struct object *owner; /* of its prepared statements, cursors and the like */
    struct object *temporary_schema;
    struct object *new_schema; /* is searched first, while its CREATE SCHEMA runs */
    struct names search_path, local_search_path;
    bool has_local_search_path;
    bool has_unknown_search_path; /* so that the two above are only a guess */
    uint32_t search_path_set_in;  /* which statement; or 0 */

    /* These are set only in a run that takes the other search paths. */
    const struct names *default_search_path;
    struct name role;
};

struct transaction {
    bool is_open, is_aborted;
    size_t start;                /* in the journal */
    struct savepoint *savepoint; /* the latest */
    struct object *ending;       /* its parts end at commit */
};

/* An error, as PL/pgSQL's handlers know it. */
struct condition {
    const char *name, *code;
};

struct current_statement {
    uint32_t number; /* from 1 */
    struct place place;
    struct guard {
        bool may_not_run;
        const char *condition; /* under which it runs, or NULL if that is not known */
        const char *terms;     /* of a tool's condition, if there is no other; or NULL */
    } guard;
    bool has_handler;              /* in a block around what is being applied */
    bool has_guessed_schema;       /* of something that it names, as the search path is unknown */
    const struct condition *error; /* its first */
};

/* Where the model may be wrong. The numbers are those of the last such statement, or 0. */
struct doubts {
    uint32_t last;        /* anything may have been dropped, or gone elsewhere */
    const char *reason;   /* for that */
    uint32_t last_unseen; /* anything may have been made or dropped unseen */
    uint32_t last_undone; /* something was taken to fail, or not to run */
    uint32_t last_drop;
    bool has_unsure_search_path;
    struct name_map cut_names; /* in whichever schema, to a struct namesake * */
    struct name_map misses;    /* a name that a DROP or RENAME did not find, to a struct miss */
};

struct reporter {
    struct run_report report;
    struct name_map reported;     /* an object's other spelling, to whether it was reported */
    struct string_pool *followed; /* as in the request */
    bool is_quiet; /* as while a catalog is loaded: nothing is reported, and the first name stays */
};

struct server {
    struct region memory;
    size_t most_bytes; /* of that; or 0 */
    struct encoding *encoding;
    size_t limit; /* NAMEDATALEN - 1 */
    bool takes_other_search_paths;

    struct system_catalog catalog;
    struct name_map counters; /* of names such as t_a_key2, by the first with as many digits */
    struct near_names near_names;
    struct journal journal;
    struct session session;
    struct transaction transaction;
    struct current_statement statement;
    struct doubts doubts;
    struct reporter reporter;
};

/* Sets a field so that a rollback restores it. */
#define CHANGE(server, field, value)                                                               \
    (journal_note(&(server)->journal, &(field), sizeof(field)), (field) = (value))

/* It has no name yet, and is not alive. */
struct object *object_allocate(struct server *server, enum object_kind kind, struct object *owner);

/* One that only holds others. */
struct object *object_create_holder(struct server *server);

void objects_add(struct server *server, struct objects *objects, struct object *object);

/* Puts the object at the head of the map's list for the key. */
void namesakes_add(struct server *server, struct name_map *map, struct name_key key,
                   struct object *object);

/* The head of that list; or NULL. */
const struct namesake *namesakes_of(const struct name_map *map, struct name_key key);

enum {
    MOST_NAMESAKES_TRIED = 1000
};

void dependency_add(struct server *server, struct object *dependent, enum dependency how,
                    struct object *referenced);

/* With `referenced` NULL, on everything. Returns whether it depended so. */
bool dependency_remove(struct server *server, struct object *dependent, enum dependency how,
                       const struct object *referenced);

/* The living ones, oldest first. */
struct objects dependents_of(struct server *server, const struct object *object,
                             enum dependency how);
struct objects dependencies_of(struct server *server, const struct object *object,
                               enum dependency how);

/* Partitions and other children. */
struct objects table_children(struct server *server, const struct object *table);

/* Those of one kind and its subkinds, oldest first. */
struct objects table_members(struct server *server, const struct object *table,
                             enum object_kind base);

/* The text itself if it fits in `limit` bytes. */
const char *server_cut(struct server *server, const char *text, size_t limit);
const char *server_stored_name(struct server *server, const char *spelling);

PRINTF_LIKE(2) const char *server_text(struct server *server, const char *format, ...);

#endif
