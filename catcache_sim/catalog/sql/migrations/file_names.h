/* Tells files by their names. */
#ifndef CATALOG_SQL_MIGRATIONS_FILE_NAMES_H
#define CATALOG_SQL_MIGRATIONS_FILE_NAMES_H

#include <stdbool.h>

/* `patterns` are a shell's, in any case, with bars between them. */
bool file_name_matches(const char *name, const char *patterns);

bool file_name_is_sql(const char *path);

#endif
