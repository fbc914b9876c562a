/* The tools that list their migrations in a file. */
#include "sql/parse/tools.h"

#include "input/lines.h"
#include "sql/parse/lexer.h"

#include <jansson.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* It lasts until exit. */
static char *text_of(const char *path)
{
    char *whole = read_whole_text(source_from_file(path));
    char *kept = text("%s", whole);
    free(whole);
    return kept;
}

static void add_listed(struct migrations *migrations, const char *path)
{
    add_migration(migrations, path,
                  access(path, F_OK) == 0 ? NULL
                                          : "its tool's plan lists this file, which is not there");
}

void follow_drizzle(struct migrations *migrations, const struct folder *folder, const char *plan)
{
    json_error_t error;
    json_t *journal = json_loads(text_of(plan), 0, &error);
    const json_t *entries = json_object_get(journal, "entries");
    if (!json_is_array(entries))
        fail("%s:%d: this is no journal of migrations: %s", plan,
             journal == NULL && error.line > 0 ? error.line : 1,
             journal == NULL ? error.text : "it has no entries");
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const char *tag = json_string_value(json_object_get(json_array_get(entries, i), "tag"));
        add_listed(migrations, text("%s%s.sql", folder->path, tag != NULL ? tag : ""));
    }
    json_decref(journal);
}

/* A change that was reworked later keeps its old script under a tag that follows it. */
void follow_sqitch(struct migrations *migrations, const struct folder *folder, const char *plan)
{
    struct words lines = {0};
    words_add_split(&lines, text_of(plan), "\n");
    for (size_t i = 0; i < lines.count; i++) {
        const char *start = lines.items[i] + strspn(lines.items[i], " \t+-");
        lines.items[i] = text("%.*s", (int)strcspn(start, " \t#%"), start);
    }
    for (size_t i = 0; i < lines.count; i++) {
        const char *change = lines.items[i];
        if (*change == '\0' || *change == '@')
            continue;
        size_t again = i + 1;
        while (again < lines.count && strcmp(lines.items[again], change) != 0)
            again++;
        const char *path = text("%sdeploy/%s.sql", folder->path, change);
        for (size_t tag = i + 1; again < lines.count && tag < again; tag++) {
            const char *old = *lines.items[tag] == '@' ? text("%sdeploy/%s%s.sql", folder->path,
                                                              change, lines.items[tag])
                                                       : "";
            path = access(old, F_OK) == 0 ? old : path;
        }
        add_listed(migrations, path);
    }
}

static bool is_changelog(const char *path)
{
    if (!matches(file_name(path), "*.@(xml|yaml|yml|json)") || access(path, R_OK) != 0)
        return false;
    struct lines *lines = lines_open(source_from_file(path));
    const bool is_one = strstr(lines_peek(lines), "databaseChangeLog") != NULL;
    lines_close(lines);
    return is_one;
}

const char *find_changelog(const struct folder *folder)
{
    const char *found = NULL;
    size_t count = 0;
    for (size_t i = 0; i < folder->files.count; i++) {
        const char *name = folder->files.items[i] + strlen(folder->path);
        if (!matches(name, "*") || !is_changelog(folder->files.items[i]))
            continue;
        if (matches(name, "*@(master|root)*|?(db.)changelog.*"))
            return folder->files.items[i];
        found = folder->files.items[i];
        count++;
    }
    return count == 1 ? found : NULL;
}

/* Relative to the changelog, or else to a root that is not known: so any end of it may be ours. */
static const char *locate(const struct folder *folder, const char *changelog, const char *path)
{
    path += strncmp(path, "classpath:", strlen("classpath:")) == 0 ? strlen("classpath:") : 0;
    path += strncmp(path, "./", 2) == 0 ? 2 : 0;
    const char *beside = text("%.*s%s", (int)(file_name(changelog) - changelog), changelog, path);
    const char *found = beside;
    for (const char *end = path; end != NULL && *end != '\0' && access(found, F_OK) != 0;) {
        found = text("%s%s", folder->path, end);
        end = strchr(end, '/') != NULL ? strchr(end, '/') + 1 : NULL;
    }
    return access(found, F_OK) == 0 ? found : beside;
}

static int compare_texts(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static void include(struct migrations *migrations, const struct folder *folder, const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        const char *start = path[strlen(path) - 1] == '/' ? path : text("%s/", path);
        struct words files = {0};
        words_add_all(&files, &folder->files);
        qsort(files.items, files.count, sizeof *files.items, compare_texts);
        for (size_t i = 0; i < files.count; i++)
            if (strncmp(files.items[i], start, strlen(start)) == 0 &&
                (has_sql_extension(files.items[i]) || is_changelog(files.items[i])))
                include(migrations, folder, files.items[i]);
        return;
    }
    for (size_t i = 0; i < migrations->count; i++) /* Liquibase runs nothing twice */
        if (strcmp(migrations->items[i].path, path) == 0)
            return;
    if (is_changelog(path))
        follow_liquibase(migrations, folder, path);
    else if (has_sql_extension(path))
        add_listed(migrations, path);
}

/* XML, YAML and JSON use the same words, so one search serves all three. */
void follow_liquibase(struct migrations *migrations, const struct folder *folder, const char *plan)
{
    enum {
        PATH = 3,
        WORD = 4
    };
    regex_t pattern;
    regcomp(&pattern,
            "<!--|(^| )#.*$|\\b(path|file)[\"']? *[:=] *[\"']?([^\"',>}\n]*[^\"',>} "
            "\n])|([/<\"]?[A-Za-z]+/?)",
            REG_EXTENDED | REG_NEWLINE);
    const size_t own = migrations->count;
    add_migration(migrations, plan, "");
    bool is_in_rollback = false;
    regmatch_t found[WORD + 1];
    struct words lines = {0};
    words_add_split(&lines, text_of(plan), "\n");
    bool is_in_comment = false;
    for (size_t i = 0; i < lines.count; i++) {
        for (const char *at = lines.items[i]; at != NULL; at += found->rm_eo) {
            at = is_in_comment ? strstr(at, "-->") : at;
            is_in_comment = at == NULL;
            if (at == NULL || regexec(&pattern, at, LENGTH_OF(found), found, 0) != 0)
                break;
            is_in_comment = strncmp(at + found->rm_so, "<!--", 4) == 0;
            const regmatch_t part = found[found[PATH].rm_so >= 0 ? PATH : 0];
            const char *word = text("%.*s", (int)(part.rm_eo - part.rm_so), at + part.rm_so);
            if (found[PATH].rm_so >= 0 && !is_in_rollback)
                include(migrations, folder, locate(folder, plan, word));
            word += strspn(word, "<\"");
            if (strcmp(word, "/rollback") == 0 ||
                matches(word, "rollback|changeSet|changes|include*"))
                is_in_rollback = strcmp(word, "rollback") == 0;
            if (!is_in_rollback && found[WORD].rm_so >= 0 &&
                (matches(word, "sql|dbms|context*|preConditions|*TableName|tableName|viewName|"
                               "sequenceName|createProcedure"))) {
                migrations->items[own].unread =
                    "this changelog has conditions, or changes that are not in files of SQL";
                migrations->is_order_sure = false;
            }
        }
    }
    regfree(&pattern);
}
