/* Tells files by their names. */
#ifndef CATALOG_SQL_MIGRATIONS_FILE_NAMES_H
#define CATALOG_SQL_MIGRATIONS_FILE_NAMES_H

#include <stdbool.h>

/* `patterns` are a shell's, in any case, with bars between them. */
bool file_name_matches(const char *name, const char *patterns);
bool file_name_has_extension(const char *name, const char *extensions);

/* The same for a tool's comment, in which a slash is like any other character. */
bool comment_matches(const char *words, const char *patterns);

bool file_name_is_sql(const char *path);

#endif
