/* The table in which a tool notes the migrations that it has run, and the guards that ask it. */
#ifndef CATALOG_SQL_PARSE_TOOL_TABLE_H
#define CATALOG_SQL_PARSE_TOOL_TABLE_H

#include "support/string_pool.h"

#include <stdbool.h>

/* What the SQL so far may have put in it. */
struct tool_table {
    struct string_pool values; /* of any column */
    bool has_rows;
    bool has_unknown_rows; /* from a COPY or a query */
};

/* Takes any statement, and notes what an INSERT or a COPY adds. */
void tool_table_follow(struct tool_table *table, const char *sql);

/* Whether it is NOT EXISTS (...) alone, as EF Core writes it, for a row that cannot be there yet.
 */
bool tool_table_guard_holds(const struct tool_table *table, const char *condition);

#endif
