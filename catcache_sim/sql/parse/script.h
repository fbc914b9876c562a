/* Reads one file of SQL as psql or a migration tool would send it: a statement at a time. */
#ifndef SQL_PARSE_SCRIPT_H
#define SQL_PARSE_SCRIPT_H

#include "input/lines.h"
#include "sql/parse/history.h"
#include "support/system/text.h"

/* Adds to the history, as a session of its own. */
void read_script(struct history *history, struct lines *lines, bool is_migration);

/* Puts migrations in the order in which their tool would run them, without their down halves. */

struct migrations {
    struct words files;
    struct words not_sql;  /* migrations in another language, which cannot be read */
    struct words left_out; /* down halves, and what the tool would not run */
    const char *order;     /* in words */
};

struct migrations find_migrations(const char *folder);

/* For what a shell made of *.sql. Leaves the paths as they are unless each has a version. */
struct migrations order_if_versioned(const struct words *paths);

#endif
