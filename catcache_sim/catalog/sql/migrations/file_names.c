#include "catalog/sql/migrations/file_names.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

bool file_name_matches(const char *name, const char *patterns)
{
    char any[256];
    snprintf(any, sizeof any, "@(%s)", patterns);
    return fnmatch(any, name, FNM_CASEFOLD | FNM_EXTMATCH | FNM_PATHNAME) == 0;
}

bool file_name_is_sql(const char *path)
{
    return file_name_matches(
        basename(path),
        "[!.]*.@(sql|psql|pgsql|ddl)?(.@(gz|postgres|postgresql|pg|psql|pgsql|in|j2|jinja|erb|tmpl|"
        "tpl|template))");
}
