/* From the text of one statement to its actions. */
#ifndef CATALOG_SQL_PARSE_PARSER_H
#define CATALOG_SQL_PARSE_PARSER_H

#include "catalog/sql/parse/context.h"
#include "catalog/sql/parse/dialects.h"
#include "catalog/sql/parse/lexer.h"
#include "input/lines.h"
#include "support/region.h"

#include <jansson.h>

/*
 * Readies one statement for libpg_query. That cuts identifiers as a server does, so each that some
 * size could cut is swapped for a short stand-in, which also remembers its line.
 */

#define STAND_IN_MARK '\x01' /* followed by the identifier's number */

struct prepared {
    char *text;
    size_t length, capacity;
    struct names identifiers;
    uint32_t body_line; /* where the longest string starts */
    const char *fault;  /* the limit that it passes, or NULL */
};

/* The caller frees `text`. */
struct prepared prepare_statement(struct history *history, struct place place, const char *sql);

/* NULL unless some size could cut it. Extends the token over a UESCAPE clause. The caller frees it.
 */
char *token_long_identifier(const char *sql, struct token *token);

/* The text itself if there are none. Says whether one is more than a schema. */
const char *placeholders_fill(struct parse_context *context, const char *sql,
                              bool *may_name_object);

/* Where identifiers stand, which tells whether the model of a server sees them too. */
enum origin {
    IN_FOLLOWED_SQL,
    IN_FUNCTION_BODY, /* which is not parsed */
    IN_UNREAD_SQL,
    IN_OTHER_TEXT, /* all of it is like one string */
    /* These are not applied, as their tool does not seem to run them. */
    IN_SKIPPED_MIGRATION,
    IN_SKIPPED_TEXT, /* in another language */
    IN_SKIPPED_SQL   /* which has no version, and so may be a copy of the whole schema */
};

/* Notes the long identifiers of a text, and the strings that are names. */
void identifiers_collect(struct parse_context *context, struct place place, const char *sql,
                         enum origin origin);

/* libpg_query, which is the server's own grammar. The program can be built without it. */

/* PostgreSQL's major version, or NULL without the library. */
const char *grammar_version(void);

/* Free its memory, and never its nodes: one by one, that takes a fifth of all the time. */
struct tree {
    json_t *root; /* NULL after an error */
    struct region memory;
    char error[200];
};

/* The second takes a whole DO statement. */
struct tree grammar_parse_sql(const char *sql);
struct tree grammar_parse_plpgsql(const char *sql);

/* Adds the statement to the history, understood or unread, or else refuses its file. */
void translate_into_history(struct parse_context *context, struct lines *lines,
                            struct statement statement, const char *sql);

/* Refuses the file, unless the dialect is NULL. */
void dialect_refuse(struct lines *lines, uint32_t line, const char *dialect);

#endif
