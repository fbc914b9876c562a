/* Reads one file of SQL as psql or a migration tool would send it: a statement at a time. */
#ifndef CATALOG_SQL_PARSE_SCRIPT_H
#define CATALOG_SQL_PARSE_SCRIPT_H

#include "catalog/sql/migrations/properties.h"
#include "catalog/sql/parse/context.h"
#include "input/lines.h"

/* How a file is run. Zeros are for psql. */
struct script_options {
    bool is_migration;
    bool resets_session; /* so that no search path can carry over into it */
    struct run_condition condition;
    struct properties properties;
    const char *delimiter; /* as its tool's plan gives it; or NULL */
};

/* Adds to the history, as a session of its own. */
void script_read(struct parse_context *context, struct lines *lines, struct script_options options);

#endif
