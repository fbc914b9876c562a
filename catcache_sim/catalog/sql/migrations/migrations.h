/* Which files of a folder a migration tool would run on a new database, and in what order. */
#ifndef CATALOG_SQL_MIGRATIONS_MIGRATIONS_H
#define CATALOG_SQL_MIGRATIONS_MIGRATIONS_H

#include "support/system/text.h"

struct migration {
    const char *path;
    const char *why_unread; /* though the tool would run it; or NULL */
    bool is_plan;           /* it only lists other files */
};

struct migrations {
    const char *tool;   /* NULL if the order is a guess */
    bool is_order_sure; /* even a guess is, if all tools would agree */
    struct migration *items;
    size_t count;
    struct words skipped, skip_reasons;
};

struct migrations migrations_in_folder(const char *folder);

/* For what a shell made of *.sql. Finds none unless each path has a version. */
struct migrations migrations_if_versioned(const struct words *paths);

enum half {
    NO_HALF,
    UP_HALF,
    DOWN_HALF
};

struct tool;

/* Which half this line starts, as a tool's comment. A file keeps to the first tool that is known.
 */
enum half migrations_half_started_by(const char *line, const struct tool **known);

#endif
