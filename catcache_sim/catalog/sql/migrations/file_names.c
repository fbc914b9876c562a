#include "catalog/sql/migrations/file_names.h"

#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

static bool matches_any(const char *text, const char *patterns, int flags)
{
    char copy[256];
    snprintf(copy, sizeof copy, "%s", patterns);
    for (char *rest = copy; rest != NULL;)
        if (fnmatch(strsep(&rest, "|"), text, FNM_CASEFOLD | flags) == 0)
            return true;
    return false;
}

bool file_name_matches(const char *name, const char *patterns)
{
    return matches_any(name, patterns, FNM_PATHNAME);
}

bool comment_matches(const char *words, const char *patterns)
{
    return matches_any(words, patterns, 0);
}

bool file_name_has_extension(const char *name, const char *extensions)
{
    const char *dot = strrchr(name, '.');
    return dot != NULL && file_name_matches(dot + 1, extensions);
}

bool file_name_is_sql(const char *path)
{
    static const char sql[] = "[!.]*.sql|[!.]*.psql|[!.]*.pgsql|[!.]*.ddl";
    static const char wrappers[] =
        "gz|postgres|postgresql|pg|psql|pgsql|in|j2|jinja|erb|tmpl|tpl|template";
    const char *name = basename(path);
    if (file_name_matches(name, sql))
        return true;
    if (!file_name_has_extension(name, wrappers))
        return false;
    char inner[NAME_MAX + 1];
    snprintf(inner, sizeof inner, "%.*s", (int)(strrchr(name, '.') - name), name);
    return file_name_matches(inner, sql);
}
