/*
 * What script.c, which splits statements, shares with psql.c, which obeys backslash commands, and
 * with markers.c, which obeys the comments of migration tools.
 */
#ifndef CATALOG_SQL_PARSE_SCRIPT_STATE_H
#define CATALOG_SQL_PARSE_SCRIPT_STATE_H

#include "catalog/sql/migrations/properties.h"
#include "catalog/sql/parse/context.h"
#include "catalog/sql/parse/lexer.h"
#include "input/lines.h"

/* What the words so far say of the statement that is being gathered. */
struct statement_state {
    size_t brackets, words;
    size_t blocks; /* BEGIN ATOMIC and CASE, which END closes */
    bool is_routine, is_copy, copies_from_script;
};

/* What a tool does with the lines that follow one of its comments. */
enum section {
    SECTION_RUNS,
    SECTION_TURNED_OFF, /* so that it is only searched for identifiers */
    SECTION_FOREIGN     /* a down half, or for another system */
};

struct script {
    struct parse_context *context;
    struct lines *lines;
    const struct script *includer;
    const char *real_path;               /* NULL for a pipe */
    const struct tool *tool;             /* whose comments it has */
    size_t conditions;                   /* the \ifs that are open */
    struct run_condition file_condition; /* to which a changeset may add */
    struct properties properties;
    enum section section;
    const char *delimiter; /* that ends a statement, besides a semicolon; or NULL */
    size_t ignored_lines;  /* that are still to come */
    bool is_for_liquibase;
    bool resets_session, is_in_data, has_quit;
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

/* Takes a line outside any quotes. Returns whether it is no SQL to be run. */
bool markers_follow_line(struct script *script, const struct line *line);
void markers_finish(struct script *script, uint32_t line);

/* From a tool's setting, which may be a regular expression. NULL if nothing but ; is meant. */
const char *markers_plain_delimiter(struct history *history, const char *setting);

/* How many bytes from this place in the script's text end a statement; or 0. */
size_t markers_delimiter_length(const struct script *script, size_t at);

/* The current token is its backslash. Leaves spaces in its place. */
void psql_follow_command(struct script *script, uint32_t line);

#endif
