/* What script.c, which splits statements, shares with psql.c, which obeys backslash commands. */
#ifndef CATALOG_SQL_PARSE_SCRIPT_STATE_H
#define CATALOG_SQL_PARSE_SCRIPT_STATE_H

#include "catalog/sql/parse/context.h"
#include "catalog/sql/parse/lexer.h"
#include "input/lines.h"

/* What the words so far say of the statement that is being gathered. */
struct statement_state {
    size_t brackets, words;
    size_t blocks; /* BEGIN ATOMIC and CASE, which END closes */
    bool is_routine, is_copy, copies_from_script;
};

struct script {
    struct parse_context *context;
    struct lines *lines;
    const struct script *includer;
    const char *real_path;   /* NULL for a pipe */
    const struct tool *tool; /* whose comments it has */
    size_t conditions;       /* the \ifs that are open */
    bool is_in_data, is_in_down_half, has_quit;
    bool escapes_in_strings; /* standard_conforming_strings is off */

    struct statement statement; /* its line is 0 until it has begun */
    struct statement_state state;
    char *text; /* what has not been sent yet */
    size_t length, capacity;
    size_t start;       /* of the statement */
    struct token token; /* the last that was scanned */
    uint32_t token_line;
};

void script_finish_statement(struct script *script, size_t end, bool runs_result);
void script_add_connection(struct script *script, uint32_t line, const char *database);
void script_add_unread(struct script *script, uint32_t line, const char *reason);
void script_add_doubt(struct script *script, uint32_t line, const char *reason);
void script_read_lines(struct script script);

/* The current token is its backslash. Leaves spaces in its place. */
void psql_follow_command(struct script *script, uint32_t line);

#endif
