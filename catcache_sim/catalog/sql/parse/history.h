/*
 * A history is SQL in the order in which it runs, reduced to what it does with names. It is parsed
 * once, and apply/ applies it once for each size.
 */
#ifndef CATALOG_SQL_PARSE_HISTORY_H
#define CATALOG_SQL_PARSE_HISTORY_H

#include "catalog/sql/migrations/condition.h"
#include "catalog/sql/parse/actions.h"
#include "support/id_table.h"
#include "support/region.h"
#include "support/string_pool.h"

struct place {
    const char *file;
    uint32_t line;
};

struct statement {
    struct place place;
    struct actions actions;
    bool is_in_migration;           /* whose tool runs the file in one transaction */
    bool is_conditional;            /* under psql's \if */
    struct run_condition condition; /* its tool's */
};

struct remark {
    struct place place;
    const char *text;
    const char *doubt;    /* something unseen that it rests on, to follow "because of"; or NULL */
    uint32_t fingerprint; /* of an unread statement, by which --accept knows it */
    const char *cause; /* shared by remarks that a report may fold; or NULL if that is the text */
    bool is_told_elsewhere; /* of a failure that has a finding */
};

/* A name that some size could cut, where it was first seen. */
struct identifier {
    struct place place;
    const char *text;
    enum object_kind kind;
    uint32_t placeholder; /* a hash of one that stands for its schema, or 0 */
    bool is_in_what_runs; /* and not only in what is turned off or passed over */
    bool is_written;      /* as a name, or in a string after CREATE or the like */
    bool is_made_unseen;  /* it seems so, where the model does not look */
    bool is_made_if_run;  /* in a migration that its tool seems to pass over */
    /* Whether SQL adds a suffix to it as it runs, from the least cause for worry to the most. */
    enum suffix {
        NO_SUFFIX,
        POSSIBLE_SUFFIX,
        ONE_SUFFIX,      /* a constant */
        LIKELY_SUFFIXES, /* unless it is the whole name of an object */
        MANY_SUFFIXES
    } suffix;
};

struct remarks {
    struct remark *items;
    size_t count;
};

#define GUESSED_ORDER "guessed"

/* Start from zeros. */
struct history {
    struct region memory;
    struct statement *statements;
    size_t count;
    size_t statements_read;
    size_t statements_followed; /* that make, change or drop something, and were understood */
    size_t unread_parts;
    uint32_t fingerprint;  /* of what is being read */
    struct remarks unread; /* with the reason */
    struct id_table unread_by_place;
    struct remarks skipped; /* files, with the reason */
    const char *order;      /* of migrations: a tool's name, or GUESSED_ORDER; or NULL */
    struct identifier *identifiers;
    size_t identifier_count;
    struct id_table identifiers_by_text;
};

/* These last as long as the history. */
const char *history_keep_text(struct history *history, const char *text);
PRINTF_LIKE(2) const char *history_text(struct history *history, const char *format, ...);

void history_add_name(struct history *history, struct names *names, struct name name);
struct action *history_add_action(struct history *history, struct actions *actions,
                                  enum action_type type);

/* One without actions is left out. */
void history_add_statement(struct history *history, struct statement statement);

void history_add_remark(struct history *history, struct remarks *remarks, struct place place,
                        const char *text);

/* The result lasts until the next call. */
struct identifier *history_add_identifier(struct history *history, struct place place,
                                          enum object_kind kind, const char *name);
void history_add_doubt(struct history *history, struct actions *actions, const char *reason);
void history_add_unread(struct history *history, struct actions *actions, struct place place,
                        const char *reason);

#endif
