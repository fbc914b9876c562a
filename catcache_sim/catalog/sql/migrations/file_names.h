/* Tells files by their names. */
#ifndef CATALOG_SQL_MIGRATIONS_FILE_NAMES_H
#define CATALOG_SQL_MIGRATIONS_FILE_NAMES_H

#include <stdbool.h>

/* `patterns` are a shell's, in any case, with bars between them. */
bool matches(const char *name, const char *patterns);

bool has_sql_extension(const char *path);

#endif
