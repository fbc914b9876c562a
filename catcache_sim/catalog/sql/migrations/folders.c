/* Lists a folder's files, and parts those that would run from those that are passed over. */
#include "catalog/sql/migrations/internal.h"

#include "catalog/sql/migrations/changelog.h"
#include "support/region.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <sys/stat.h>

/* By its name, or by that of its folder where each migration has one. */
static bool has_version(const char *path)
{
    const char *name = basename(path);
    if (isdigit((unsigned char)*name) || flyway_phase(name) == FLYWAY_VERSIONED)
        return true;
    if (name == path || !file_name_matches(name, "up.*|migration.*"))
        return false;
    const char *folder = name - 1;
    while (folder > path && folder[-1] != '/')
        folder--;
    return isdigit((unsigned char)*folder);
}

static bool is_in_other_language(const char *path)
{
    const char *name = basename(path);
    return has_version(path) && !file_name_matches(name, "*_test.go") &&
           file_name_has_extension(name,
                                   "go|py|rb|js|[cm]js|ts|java|kt|php|exs|cs|rs|xml|yaml|yml|sh");
}

/* Such a word is no more than a name, unless the same file is there without it. */
static bool has_twin(const struct string_pool *paths, const char *path, const char *down,
                     const char *up)
{
    const char *at = strcasestr(path, down);
    if (at == NULL)
        return false;
    char twin[PATH_MAX];
    snprintf(twin, sizeof twin, "%.*s%s%s", (int)(at - path), path, up, at + strlen(down));
    return has_string(paths, twin);
}

static bool is_down_half(const struct string_pool *paths, const char *path)
{
    static const char *const twins[][2] = {
        {"_down.", "_up."},   {"-down.", "-up."},  {"_down.", "_UP."},       {"/down/", "/up/"},
        {"/downs/", "/ups/"}, {"/undo/", "/do/"},  {"/revert/", "/deploy/"}, {"/down/", "/"},
        {"/undo/", "/"},      {"/rollback/", "/"}, {"/verify/", "/deploy/"}, {"_down.", "."},
        {"_rollback.", "."},  {"_undo.", "."}};
    for (size_t i = 0; i < LENGTH_OF(twins); i++)
        if (has_twin(paths, path, twins[i][0], twins[i][1]))
            return true;
    return file_name_matches(basename(path), "down.*|*.down.*|*.undo.*|*.rollback.*|U[0-9]*__*");
}

struct migration *migrations_add(struct migrations *migrations, const char *path,
                                 const char *why_unread)
{
    static struct region for_good;
    REGION_APPEND(&for_good, migrations->items, migrations->count,
                  (struct migration){path, .why_unread = why_unread});
    return &migrations->items[migrations->count - 1];
}

bool files_add(struct string_pool *files, const char *path)
{
    char real[PATH_MAX];
    if (realpath(path, real) == NULL)
        return true;
    const bool is_new = !has_string(files, real);
    string_intern(files, real, strlen(real));
    return is_new;
}

static bool files_have(const struct string_pool *files, const char *path)
{
    char real[PATH_MAX];
    return realpath(path, real) != NULL && has_string(files, real);
}

static void add_in_order(struct migrations *migrations, const struct tool *tool,
                         struct folder *folder, const struct string_pool *paths)
{
    folder_sort(folder, tool != NULL && migrations->rival == NULL ? tool->sort : BY_NUMBERS);
    const bool is_flyways = tool != NULL && tool->sort == BY_FLYWAY;
    size_t first_version = 0; /* the callbacks before it outlast a baseline */
    for (size_t i = 0; i < folder->files.count; i++) {
        const char *path = folder->files.items[i];
        if ((!file_name_is_sql(path) && !is_in_other_language(path)) || is_down_half(paths, path) ||
            (tool != NULL && !tool_would_run(tool, folder, path)))
            continue;
        const enum flyway_switch setting = is_flyways ? flyway_switch_of(path) : FLYWAY_ON;
        if (setting == FLYWAY_OFF)
            continue;
        if (tool != NULL && tool_takes_for_baseline(tool, path))
            migrations->count = first_version;
        struct migration *added =
            migrations_add(migrations, path,
                           file_name_is_sql(path) ? NULL : "this migration is not written in SQL");
        if (setting == FLYWAY_UNDER_CONDITION) {
            added->doubt = "a migration that runs only under a condition";
            added->condition = condition_and(added->condition, path);
        }
        if (is_flyways && flyway_phase(path) < FLYWAY_VERSIONED)
            first_version++;
    }
}

static bool is_named_for_other_system(const char *path)
{
    struct words parts = {0};
    words_add_split(&parts, path, "/._-");
    for (size_t i = 0; i < parts.count; i++)
        if (file_name_matches(parts.items[i],
                              "mysql*|mariadb|sqlite*|mssql|sqlserver|oracle|db2|h2|"
                              "hsqldb|derby|clickhouse|snowflake|spanner"))
            return true;
    return false;
}

/* `top` is the folder that was named. */
static struct skipped_file describe_skipped(const struct plan *plan,
                                            const struct string_pool *paths, const char *top,
                                            const char *path)
{
    struct skipped_file skipped = {path, .has_version = has_version(path)};
    const char *tool = plan->migrations->tool;
    if (*basename(path) == '\0') {
        skipped.reason = "this folder is hidden, or holds packages";
    } else if (!file_name_is_sql(path) && !is_in_other_language(path) && !is_changelog(path)) {
        skipped.reason = "its name is not that of PostgreSQL's SQL";
    } else if (is_down_half(paths, path)) {
        skipped.reason = "it undoes or checks a migration";
    } else if (files_have(plan->foreign, path)) {
        skipped.reason = "it undoes a migration, or is for another system";
    } else {
        skipped.reason = tool != NULL ? text_of("%s would not run it on a new database", tool)
                                      : "it is a changelog, and none is known to be the first";
        skipped.may_run = !is_named_for_other_system(path + strlen(top));
    }
    return skipped;
}

/* How much of the first `length` bytes of one path is a folder that holds the other. */
static size_t shared_folder_length(const char *one, size_t length, const char *other)
{
    size_t shared = 0;
    for (size_t at = 0; at < length && one[at] == other[at]; at++)
        if (one[at] == '/')
            shared = at + 1;
    return shared;
}

/* The deepest folder that holds all the SQL and changelogs, with its slash. NULL if there are none.
 */
static const char *common_folder(const struct words *files)
{
    const char *first = NULL;
    size_t length = 0;
    for (size_t i = 0; i < files->count; i++) {
        if (!file_name_is_sql(files->items[i]) && !is_changelog(files->items[i]))
            continue;
        if (first == NULL) {
            first = files->items[i];
            length = strlen(first);
        }
        length = shared_folder_length(first, length, files->items[i]);
    }
    return first != NULL ? text_of("%.*s", (int)length, first) : NULL;
}

static struct folder folder_at(const char *path, const struct words *files)
{
    struct folder folder = {.path = path};
    for (size_t i = 0; i < files->count; i++)
        if (starts_with(files->items[i], path))
            words_add(&folder.files, files->items[i]);
    folder_sort(&folder, BY_NUMBERS);
    return folder;
}

static void note_skipped(const struct plan *plan, const struct words *files,
                         const struct string_pool *paths, const char *top)
{
    static struct region for_good;
    struct migrations *migrations = plan->migrations;
    for (size_t i = 0; i < migrations->count; i++)
        files_add(plan->used, migrations->items[i].path);
    for (size_t i = 0; i < files->count; i++)
        if (!files_have(plan->used, files->items[i]))
            REGION_APPEND(&for_good, migrations->skipped, migrations->skipped_count,
                          describe_skipped(plan, paths, top, files->items[i]));
}

/* `sign` is the file by which the tool was known, or NULL. `files` are all that were named. */
static struct migrations arrange_for(const struct tool *tool, struct folder folder,
                                     const char *sign, const struct words *files, const char *top)
{
    struct string_pool paths;
    struct string_pool used;
    struct string_pool foreign;
    string_pool_init(&paths);
    string_pool_init(&used);
    string_pool_init(&foreign);
    for (size_t i = 0; i < files->count; i++)
        string_intern(&paths, files->items[i], strlen(files->items[i]));
    struct migrations migrations = {.tool = tool != NULL ? tool->name : NULL,
                                    .is_order_sure = true,
                                    .resets_session = tool != NULL && tool->resets_session};
    const struct plan plan = {&folder, sign, &migrations, &used, &foreign};
    if (sign != NULL)
        files_add(&used, sign);
    if (tool != NULL && tool->follow_plan != NULL) {
        tool->follow_plan(&plan);
    } else {
        const struct tool *rival = tool != NULL ? tool_find_rival(tool, &folder) : NULL;
        migrations.rival = rival != NULL ? rival->name : NULL;
        add_in_order(&migrations, tool, &folder, &paths);
        migrations.is_order_sure =
            rival == NULL && migrations_have_sure_order(tool, &migrations, &folder);
    }
    note_skipped(&plan, files, &paths, top);
    string_pool_free(&paths);
    string_pool_free(&used);
    string_pool_free(&foreign);
    return migrations;
}

/* The tool's folder may lie below the one that was named, as in db/migrations. */
static struct migrations arrange(const struct words *files, const char *top, bool has_plans)
{
    const char *deepest = common_folder(files);
    struct folder folder = folder_at(top, files);
    const char *sign = NULL;
    const struct tool *tool = tool_of_folder(&folder, has_plans, &sign);
    while (tool == NULL && strlen(folder.path) < strlen(deepest)) {
        const char *slash = strchr(deepest + strlen(folder.path), '/');
        folder = folder_at(text_of("%.*s", (int)(slash + 1 - deepest), deepest), files);
        tool = tool_of_folder(&folder, has_plans, &sign);
    }
    return arrange_for(tool, folder, sign, files, top);
}

struct migrations migrations_if_changelog(const char *path)
{
    if (!is_changelog(path))
        return (struct migrations){0};
    const struct words files = WORDS(path);
    return arrange(&files, common_folder(&files), true);
}

struct migrations migrations_if_versioned(const struct words *paths)
{
    bool are_sql = paths->count > 1;
    bool are_versioned = are_sql;
    for (size_t i = 0; i < paths->count; i++) {
        const char *name = basename(paths->items[i]);
        are_sql = are_sql && file_name_is_sql(name);
        are_versioned =
            are_versioned && are_sql &&
            (file_name_matches(name, "[0-9]*|U[0-9]*__*") || flyway_phase(name) != FLYWAY_NEVER);
    }
    const bool are_of_extension =
        are_sql && extension_find_script(&(struct folder){.files = *paths}) != NULL;
    if (!are_versioned && !are_of_extension)
        return (struct migrations){0};
    return arrange(paths, common_folder(paths), are_of_extension);
}

static int is_not_dots(const struct dirent *entry)
{
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

/* A folder that is being listed. A link may lead back to it. */
struct open_folder {
    struct stat status;
    const struct open_folder *parent;
};

static bool is_open(const struct open_folder *folder, const struct stat *status)
{
    for (; folder != NULL; folder = folder->parent)
        if (folder->status.st_dev == status->st_dev && folder->status.st_ino == status->st_ino)
            return true;
    return false;
}

/* A link that leads nowhere counts as a file. A folder that is not entered is listed with its
 * slash. */
static void list_files(struct words *files, const char *path, const struct open_folder *parent)
{
    struct open_folder here = {.parent = parent};
    if (stat(path, &here.status) != 0 && lstat(path, &here.status) != 0)
        fail("cannot read %s: %s", path, strerror(errno));
    if (S_ISREG(here.status.st_mode) || S_ISLNK(here.status.st_mode))
        words_add(files, path);
    if (!S_ISDIR(here.status.st_mode) || is_open(parent, &here.status))
        return;
    if (parent != NULL && file_name_matches(basename(path), ".*|node_modules")) {
        words_add(files, text_of("%s/", path));
        return;
    }
    struct dirent **entries;
    const int count = scandir(path, &entries, is_not_dots, alphasort);
    if (count < 0)
        fail("cannot read %s: %s", path, strerror(errno));
    for (int i = 0; i < count; i++) {
        list_files(files, text_of("%s/%s", strcmp(path, "/") == 0 ? "" : path, entries[i]->d_name),
                   &here);
        free(entries[i]);
    }
    free(entries);
}

struct words folder_list_files(const char *folder)
{
    struct words files = {0};
    list_files(&files, folder, NULL);
    return files;
}

struct migrations migrations_in_folder(const char *folder)
{
    size_t length = strlen(folder);
    while (length > 1 && folder[length - 1] == '/')
        length--;
    folder = text_of("%.*s", (int)length, folder);
    const struct words files = folder_list_files(folder);
    if (common_folder(&files) == NULL)
        fail("%s holds no .sql files; if its migrations are in another language, have their tool "
             "print its SQL, and audit that",
             folder);
    return arrange(&files, text_of("%s%s", folder, length > 1 || *folder != '/' ? "/" : ""), true);
}
