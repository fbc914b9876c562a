/* Tells SQL from other text, and PostgreSQL's from other systems', by words alone. */
#ifndef CATALOG_SQL_PARSE_DIALECTS_H
#define CATALOG_SQL_PARSE_DIALECTS_H

#include <stdbool.h>

bool sql_seems_to_start(const char *start);

/* These name the other system, or give NULL. The first is for a line outside any brackets. */
const char *dialect_of_line(const char *line, bool is_between_statements);
const char *dialect_of_statement(const char *sql, bool was_parsed);

/* By its first words, for a statement that could not be parsed or whose rest is not known. */
bool sql_cannot_make_names(const char *sql);

#endif
