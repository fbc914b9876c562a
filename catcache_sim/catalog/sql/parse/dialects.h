/* Tells SQL from other text, and PostgreSQL's from other systems', by words alone. */
#ifndef CATALOG_SQL_PARSE_DIALECTS_H
#define CATALOG_SQL_PARSE_DIALECTS_H

#include <stdbool.h>
#include <stddef.h>

bool sql_seems_to_start(const char *start);

/* These name the other system, or give NULL. */

/* For text that the grammar does not take. */
const char *dialect_of_unparsed(const char *sql);

/* One line that looks foreign proves nothing here, so they are counted over all statements. */
const char *dialect_of_parsed(const char *sql, size_t *foreign_lines);

/* By its first words, for a statement that could not be parsed or whose rest is not known. */
bool sql_cannot_make_names(const char *sql);

#endif
