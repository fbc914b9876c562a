/*
 * Readies one statement for libpg_query. That cuts identifiers as a server does, so each that some
 * size could cut is swapped for a short stand-in, which also remembers its line.
 */
#ifndef SQL_PARSE_PREPARE_H
#define SQL_PARSE_PREPARE_H

#include "sql/parse/history.h"

#define STAND_IN_MARK '\x01' /* followed by the identifier's number */

struct prepared {
    char *text;
    size_t length, capacity;
    struct names identifiers;
    uint32_t body_line; /* where the longest string starts */
    bool has_variable;  /* of psql, or a migration tool's placeholder */
    const char *fault;  /* the limit that it passes, or NULL */
};

/* The caller frees `text`. */
struct prepared prepare_statement(struct history *history, struct place place, const char *sql);

/* For a function's body, which is not parsed. */
void note_identifiers_in(struct history *history, struct place place, const char *body);

#endif
