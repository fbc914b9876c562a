/* Reads one file of SQL as psql or a migration tool would send it: a statement at a time. */
#ifndef CATALOG_SQL_PARSE_SCRIPT_H
#define CATALOG_SQL_PARSE_SCRIPT_H

#include "catalog/sql/parse/context.h"
#include "input/lines.h"

/* Adds to the history, as a session of its own. */
void script_read(struct parse_context *context, struct lines *lines, bool is_migration);

#endif
