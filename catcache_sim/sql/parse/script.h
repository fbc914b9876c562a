/* Reads one file of SQL as psql or a migration tool would send it: a statement at a time. */
#ifndef SQL_PARSE_SCRIPT_H
#define SQL_PARSE_SCRIPT_H

#include "input/lines.h"
#include "sql/parse/history.h"

/* Adds to the history, as a session of its own. */
void read_script(struct history *history, struct lines *lines, bool is_migration);

/* Whether one of the history's lists has the file, under any of its names. */
bool has_file(const struct string_pool *files, const char *path);

/* For a migration that cannot be read; with NULL for `unread`, between two in a guessed order. */
void add_gap(struct history *history, const char *file, const char *unread);

#endif
