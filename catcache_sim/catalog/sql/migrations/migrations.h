/* Which files of a folder a migration tool would run on a new database, and in what order. */
#ifndef CATALOG_SQL_MIGRATIONS_MIGRATIONS_H
#define CATALOG_SQL_MIGRATIONS_MIGRATIONS_H

#include "catalog/sql/migrations/condition.h"
#include "catalog/sql/migrations/properties.h"
#include "support/system/text.h"

/* A file of SQL, or else something that the tool would run and that cannot be read. */
struct migration {
    const char *path;
    const char *delimiter; /* that ends a statement, besides a semicolon; or NULL */
    const char *doubt; /* why it may not run, or run elsewhere, to follow "because of"; or NULL */
    struct run_condition condition;
    struct properties properties; /* of its changelog; or zeros */
    bool starts_over;             /* those before it were another history, for another database */

    const char *why_unread; /* NULL for SQL that can be read */
    uint32_t line;          /* of a change that is written out in a changelog; or 0 */
    struct words values;    /* that change's, as pieces of SQL */
};

/* A file that is not applied. */
struct skipped_file {
    const char *path, *reason;
    bool may_run; /* if we are wrong about the tool, as a down half cannot */
    bool has_version;
};

struct migrations {
    const char *tool;    /* NULL if none is known */
    const char *rival;   /* a tool that the folder fits too, and that has another order; or NULL */
    bool is_order_sure;  /* even a guess is, if all tools would agree */
    bool resets_session; /* the tool does, between files */
    struct migration *items;
    size_t count;
    struct skipped_file *skipped;
    size_t skipped_count;
};

struct migrations migrations_in_folder(const char *folder);

/* For what a shell made of *.sql. Finds none unless each path has a version. */
struct migrations migrations_if_versioned(const struct words *paths);

/* Has no tool unless the file is a changelog of Liquibase. */
struct migrations migrations_if_changelog(const char *path);

#define LIQUIBASE_DOUBT "a condition of Liquibase"

/* Whether a list such as "h2, !oracle" in Liquibase's dbms takes in PostgreSQL. */
bool liquibase_dbms_is_ours(const char *list);

enum half {
    NO_HALF,
    UP_HALF,
    DOWN_HALF
};

struct tool;

/* Whether its files have ;; for a semicolon that ends no statement. The tool may be NULL. */
bool tool_doubles_semicolons(const struct tool *tool);

/* Which half this line starts, as a tool's comment. A file keeps to the first tool that is known.
 */
enum half migrations_half_started_by(const char *line, const struct tool **known);

#endif
