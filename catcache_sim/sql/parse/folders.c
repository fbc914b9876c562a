#include "sql/parse/script.h"

#include "sql/parse/lexer.h"

#include <ctype.h>
#include <errno.h>
#include <fnmatch.h>
#include <fts.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DIGITS "0123456789"

static const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

static bool matches_any(const char *name, const char *patterns)
{
    for (const char *pattern = patterns; *pattern != '\0'; pattern += strspn(pattern, " ")) {
        char one[32];
        const size_t length = strcspn(pattern, " ");
        snprintf(one, sizeof one, "%.*s", (int)length, pattern);
        if (fnmatch(one, name, FNM_CASEFOLD) == 0)
            return true;
        pattern += length;
    }
    return false;
}

static bool is_flyway(const char *path, char prefix)
{
    const char *name = file_name(path);
    return name[0] == prefix && isdigit((unsigned char)name[1]) && strstr(name, "__") != NULL;
}

/* scale_down.sql is no down half, unless there is a scale_up.sql. */
static bool is_down_half(const char *path)
{
    const char *name = file_name(path);
    if (matches_any(name, "*[-_]down.sql"))
        return access(text("%.*sup.sql", (int)(strlen(path) - strlen("down.sql")), path), F_OK) ==
               0;
    return is_flyway(path, 'U') || matches_any(name, "down.* *.down.* *.undo.* *.rollback.*");
}

/* Moves both past their numbers. */
static int compare_numbers(const char **left, const char **right)
{
    *left += strspn(*left, "0");
    *right += strspn(*right, "0");
    const size_t left_digits = strspn(*left, DIGITS);
    const size_t right_digits = strspn(*right, DIGITS);
    const int order = left_digits != right_digits ? (left_digits < right_digits ? -1 : 1)
                                                  : strncmp(*left, *right, left_digits);
    *left += left_digits;
    *right += right_digits;
    return order;
}

static int compare_naturally(const char *left, const char *right)
{
    int order = 0;
    while (order == 0 && (*left != '\0' || *right != '\0')) {
        if (isdigit((unsigned char)*left) && isdigit((unsigned char)*right))
            order = compare_numbers(&left, &right);
        else
            order = (unsigned char)*left++ - (unsigned char)*right++;
    }
    return order;
}

/* Such as 1.2 or 1_2, where a part that is missing counts as 0. */
static int compare_versions(const char *left, const char *right)
{
    int order = 0;
    while (order == 0 && (isdigit((unsigned char)*left) || isdigit((unsigned char)*right))) {
        order = compare_numbers(&left, &right);
        left += (*left == '.' || *left == '_') && isdigit((unsigned char)left[1]);
        right += (*right == '.' || *right == '_') && isdigit((unsigned char)right[1]);
    }
    return order;
}

enum phase {
    PHASE_BEFORE,
    PHASE_BASELINE,
    PHASE_VERSIONED,
    PHASE_PLAIN,
    PHASE_REPEATABLE,
    PHASE_AFTER
};

static enum phase phase_of(const char *path)
{
    const char *name = file_name(path);
    if (is_flyway(path, 'B'))
        return PHASE_BASELINE;
    if (is_flyway(path, 'V'))
        return PHASE_VERSIONED;
    if (strncmp(name, "R__", 3) == 0)
        return PHASE_REPEATABLE;
    if (strncmp(name, "beforeMigrate", strlen("beforeMigrate")) == 0)
        return PHASE_BEFORE;
    return strncmp(name, "afterMigrate", strlen("afterMigrate")) == 0 ? PHASE_AFTER : PHASE_PLAIN;
}

static int compare_paths(const void *first, const void *second)
{
    const char *left = *(const char *const *)first;
    const char *right = *(const char *const *)second;
    const enum phase phase = phase_of(left);
    int order = (int)phase - (int)phase_of(right);
    if (order == 0 && (phase == PHASE_VERSIONED || phase == PHASE_BASELINE))
        order = compare_versions(file_name(left) + 1, file_name(right) + 1);
    if (order == 0 && phase == PHASE_REPEATABLE)
        order = strcmp(file_name(left), file_name(right));
    if (order == 0)
        order = compare_naturally(left, right);
    return order != 0 ? order : strcmp(left, right);
}

/* On a new database Flyway runs its last baseline in place of all that came before. */
static void put_in_order(struct migrations *migrations, struct words paths)
{
    if (paths.count > 0)
        qsort(paths.items, paths.count, sizeof *paths.items, compare_paths);
    const char *baseline = NULL;
    for (size_t i = 0; i < paths.count; i++)
        if (phase_of(paths.items[i]) == PHASE_BASELINE)
            baseline = paths.items[i];
    migrations->order = "in the order of their numbers and names";
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        const bool has_version = is_flyway(path, 'V') || is_flyway(path, 'B');
        const bool is_replaced =
            has_version && baseline != NULL && path != baseline &&
            compare_versions(file_name(path) + 1, file_name(baseline) + 1) <= 0;
        words_add(is_replaced || is_down_half(path) ? &migrations->left_out : &migrations->files,
                  path);
        if (has_version)
            migrations->order = "in Flyway's order";
    }
}

static bool has_version(const char *path)
{
    return isdigit((unsigned char)*file_name(path)) || phase_of(path) != PHASE_PLAIN ||
           is_flyway(path, 'U');
}

struct migrations order_if_versioned(const struct words *paths)
{
    struct migrations migrations = {.files = *paths};
    if (paths->count < 2)
        return migrations;
    for (size_t i = 0; i < paths->count; i++)
        if (!has_sql_extension(paths->items[i]) || !has_version(paths->items[i]))
            return migrations;
    struct words copy = {0};
    words_add_all(&copy, paths);
    migrations.files = (struct words){0};
    put_in_order(&migrations, copy);
    return migrations;
}

static void follow_journal(struct migrations *migrations, const char *folder, const char *path,
                           const struct words *found)
{
    json_error_t error;
    json_t *journal = json_load_file(path, 0, &error);
    const json_t *entries = json_object_get(journal, "entries");
    if (journal == NULL)
        fail("%s:%d: this is no journal of migrations: %s", path, error.line > 0 ? error.line : 1,
             error.text);
    if (!json_is_array(entries))
        fail("%s:1: this is no journal of migrations: it has no entries", path);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const char *tag = json_string_value(json_object_get(json_array_get(entries, i), "tag"));
        words_add(&migrations->files, text("%s/%s.sql", folder, tag != NULL ? tag : ""));
    }
    json_decref(journal);
    for (size_t i = 0; i < found->count; i++)
        if (!words_have(&migrations->files, found->items[i]))
            words_add(&migrations->left_out, found->items[i]);
    migrations->order = "in the order of Drizzle's journal";
}

static void list_files(const char *folder, struct words *found, struct words *not_sql)
{
    char *const roots[] = {(char *)folder, NULL};
    FTS *walk = must_have(fts_open(roots, FTS_LOGICAL, NULL));
    for (FTSENT *entry; (entry = fts_read(walk)) != NULL;) {
        const char *name = entry->fts_name;
        if (entry->fts_level > 0 &&
            matches_any(name, ".* node_modules down downs undo revert verify rollback"))
            fts_set(walk, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR ||
                 entry->fts_info == FTS_NS)
            fail("cannot read %s: %s", entry->fts_path, strerror(entry->fts_errno));
        else if ((entry->fts_info == FTS_F || entry->fts_info == FTS_SLNONE) &&
                 has_sql_extension(name))
            words_add(found, text("%s", entry->fts_path));
        else if (entry->fts_info == FTS_F && has_version(name) &&
                 matches_any(name, "*.go *.py *.rb *.js *.ts *.java *.kt *.php *.exs *.cs *.xml "
                                   "*.yaml *.yml *.sh"))
            words_add(not_sql, text("%s", entry->fts_path));
    }
    fts_close(walk);
}

struct migrations find_migrations(const char *folder)
{
    size_t length = strlen(folder);
    while (length > 1 && folder[length - 1] == '/')
        length--;
    folder = text("%.*s", (int)length, folder);
    struct migrations migrations = {0};
    struct words found = {0};
    list_files(folder, &found, &migrations.not_sql);
    if (found.count == 0)
        fail("%s holds no .sql files%s", folder,
             migrations.not_sql.count > 0
                 ? "; have your migration tool print its SQL, and audit that"
                 : "");
    const char *journal = text("%s/meta/_journal.json", folder);
    if (access(journal, F_OK) == 0)
        follow_journal(&migrations, folder, journal, &found);
    else
        put_in_order(&migrations, found);
    return migrations;
}
