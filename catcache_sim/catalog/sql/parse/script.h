/* Reads one file of SQL as psql or a migration tool would send it: a statement at a time. */
#ifndef CATALOG_SQL_PARSE_SCRIPT_H
#define CATALOG_SQL_PARSE_SCRIPT_H

#include "catalog/sql/parse/history.h"
#include "input/lines.h"

enum {
    MOST_STATEMENT_BYTES = 256 << 20
};

/* Adds to the history, as a session of its own. */
void read_script(struct history *history, struct lines *lines, bool is_migration);

/* For a migration that cannot be read; with NULL for `unread`, between two in a guessed order. */
void add_gap(struct history *history, const char *file, const char *unread);

/* Sets of files, which are known under any of their names. */
bool has_file(const struct string_pool *files, const char *path);
void note_file(struct string_pool *files, const char *path);

/* For a command of psql without its backslash. NULL unless it includes a file that is there. */
const char *included_file(const char *includer, const char *command);

/* By a glance at the starts of lines, which is enough to put includers first. Says if any. */
bool note_includes(struct string_pool *files, const struct input_settings *settings,
                   const char *path);

#endif
