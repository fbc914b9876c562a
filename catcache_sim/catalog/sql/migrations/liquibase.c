/* Follows Liquibase's changelogs to their files of SQL. They are searched for words, not parsed. */
#include "catalog/sql/migrations/internal.h"

#include "input/lines.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

static bool is_changelog(const char *path)
{
    if (!file_name_has_extension(basename(path), "xml|yaml|yml|json") || access(path, R_OK) != 0)
        return false;
    struct lines *lines = lines_open(source_from_file(path));
    const bool is_one = strstr(lines_peek(lines), "databaseChangeLog") != NULL;
    lines_close(lines);
    return is_one;
}

const char *liquibase_find_changelog(const struct folder *folder)
{
    const char *found = NULL;
    size_t count = 0;
    for (size_t i = 0; i < folder->files.count; i++) {
        const char *name = folder->files.items[i] + strlen(folder->path);
        if (!file_name_matches(name, "*") || !is_changelog(folder->files.items[i]))
            continue;
        if (file_name_matches(name, "*master*|*root*|changelog.*|db.changelog.*"))
            return folder->files.items[i];
        found = folder->files.items[i];
        count++;
    }
    return count == 1 ? found : NULL;
}

/* Without . and .., so that one file has one path. The folder ends in a slash. */
static const char *path_from(const char *folder, const char *relative)
{
    struct words parts = {0};
    words_add_split(&parts, relative, "/");
    char *path = text_of("%s", folder);
    for (size_t i = 0; i < parts.count; i++) {
        if (strcmp(parts.items[i], "..") == 0 && strchr(path, '/') < strrchr(path, '/')) {
            *strrchr(path, '/') = '\0';
            strrchr(path, '/')[1] = '\0';
        } else if (strcmp(parts.items[i], ".") != 0) {
            path = text_of("%s%s%s", path, parts.items[i], i + 1 < parts.count ? "/" : "");
        }
    }
    return path;
}

/* Relative to the changelog, or else to a root that is not known: so any end of it may be ours. */
static const char *locate(const struct folder *folder, const char *changelog, const char *path)
{
    path += starts_with(path, "classpath:") ? strlen("classpath:") : 0;
    const char *beside =
        path_from(text_of("%.*s", (int)(basename(changelog) - changelog), changelog), path);
    const char *found = beside;
    for (const char *end = path; end != NULL && *end != '\0' && access(found, F_OK) != 0;) {
        found = path_from(folder->path, end);
        end = strchr(end, '/') != NULL ? strchr(end, '/') + 1 : NULL;
    }
    return access(found, F_OK) == 0 ? found : beside;
}

static void include(struct migrations *migrations, const struct folder *folder, const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        const char *start = path[strlen(path) - 1] == '/' ? path : text_of("%s/", path);
        struct folder sorted = {.path = folder->path};
        words_add_all(&sorted.files, &folder->files);
        folder_sort(&sorted, BY_TEXT);
        const struct words files = sorted.files;
        for (size_t i = 0; i < files.count; i++)
            if (starts_with(files.items[i], start) &&
                (file_name_is_sql(files.items[i]) || is_changelog(files.items[i])))
                include(migrations, folder, files.items[i]);
        return;
    }
    for (size_t i = 0; i < migrations->count; i++) /* Liquibase runs nothing twice */
        if (strcmp(migrations->items[i].path, path) == 0)
            return;
    if (is_changelog(path))
        liquibase_follow_plan(migrations, folder, path);
    else if (file_name_is_sql(path))
        migrations_add_listed(migrations, path);
}

/* With spaces in place of XML's and YAML's comments. */
static char *without_comments(char *changelog)
{
    for (char *at = changelog; *at != '\0'; at++) {
        const bool starts_word = at == changelog || at[-1] == ' ' || at[-1] == '\n';
        const char *end = at;
        if (starts_with(at, "<!--"))
            end = strstr(at, "-->") != NULL ? strstr(at, "-->") : strchr(at, '\0');
        else if (*at == '#' && starts_word)
            end = strchrnul(at, '\n');
        memset(at, ' ', (size_t)(end - at));
    }
    return changelog;
}

/* What follows a word as in path="a.sql" or "path": a.sql. Its length is 0 if nothing does. */
static const char *value_after(const char *at, size_t *length)
{
    *length = 0;
    at += strspn(at, "\"' ");
    if (*at != ':' && *at != '=')
        return at;
    at += 1 + strspn(at + 1, "\"' ");
    *length = strcspn(at, "\"',}\n");
    while (*length > 0 && at[*length - 1] == ' ')
        --*length;
    return at;
}

/* What follows a tag of XML or a key of YAML or JSON. */
static bool ends_key(char after)
{
    return after == ' ' || after == '\n' || after == '>' || after == ':' || after == '"';
}

/* XML, YAML and JSON use the same words, so one search serves all three. */
void liquibase_follow_plan(struct migrations *migrations, const struct folder *folder,
                           const char *plan)
{
    const size_t own = migrations->count;
    migrations_add(migrations, plan, NULL);
    migrations->items[own].is_plan = true;
    const char *changelog = without_comments(read_whole_text(source_from_file(plan)));
    bool is_in_rollback = false;
    for (const char *at = changelog; (at = strpbrk(at, LETTERS)) != NULL;) {
        const bool is_closing_tag = at > changelog && at[-1] == '/';
        char *word = must_have(strndup(at, strspn(at, LETTERS)));
        at += strlen(word);
        size_t length;
        const char *value = value_after(at, &length);
        const bool is_key = length > 0 || ends_key(*at);
        if (is_key && file_name_matches(word, "rollback|changeSet|changes|include*"))
            is_in_rollback = file_name_matches(word, "rollback") && !is_closing_tag;
        const bool names_file = length > 0 && file_name_matches(word, "path|file");
        const bool is_not_followed =
            is_key &&
            file_name_matches(word, "sql|dbms|context*|preConditions|?*Name|createProcedure");
        free(word);
        if (is_in_rollback)
            continue;
        if (names_file) {
            include(migrations, folder, locate(folder, plan, text_of("%.*s", (int)length, value)));
            at = value + length;
        } else if (is_not_followed) {
            migrations->items[own].why_unread =
                "this changelog has conditions, or changes that are not in files of SQL";
            migrations->is_order_sure = false;
        }
    }
}
