/*
 * An extension's scripts: name--1.0.sql installs a version, and name--1.0--1.1.sql updates one. A
 * database gets one install script and then updates, so each install script starts a history of its
 * own. So does each update that is in none of those, after the scripts that lead to it. The history
 * that CREATE EXTENSION would take comes last.
 */
#include "catalog/sql/migrations/internal.h"

#include "input/lines.h"

#include <stdlib.h>

struct script_file {
    const char *path, *extension;
    const char *from; /* NULL for an install script */
    const char *to;
    size_t steps; /* to the version that is wanted, counted from 1; or 0 if it leads elsewhere */
    bool is_added;
};

struct script_files {
    struct script_file *items;
    size_t count;
    const char *unversioned; /* name.sql, which a makefile often copies to an install script */
};

static bool is_version_script(const char *path)
{
    return file_name_is_sql(path) &&
           file_name_matches(basename(path), "[a-z_]*--[0-9]*|[a-z_]*--unpackaged--*");
}

/* Tests and other SQL may lie beside them, but not more of it. */
const char *extension_find_script(const struct folder *folder)
{
    const char *found = NULL;
    size_t scripts = 0;
    size_t others = 0;
    for (size_t i = 0; i < folder->files.count; i++) {
        const char *path = folder->files.items[i];
        if (is_version_script(path) && scripts++ == 0)
            found = path;
        others += file_name_is_sql(path) && !is_version_script(path);
    }
    return scripts >= others ? found : NULL;
}

static struct script_file script_file_at(const char *path)
{
    const char *name = basename(path);
    const char *end =
        strcasestr(name, ".sql") != NULL ? strcasestr(name, ".sql") : strrchr(name, '.');
    const char *first = strstr(name, "--") + strlen("--");
    const char *second = strstr(first, "--");
    struct script_file script = {path, .extension = text_of("%.*s", (int)(first - name) - 2, name)};
    if (second != NULL && second < end) {
        script.from = text_of("%.*s", (int)(second - first), first);
        first = second + strlen("--");
    }
    script.to = text_of("%.*s", (int)(end - first), first);
    return script;
}

/* The first of that name, in any folder; or NULL. */
static const char *find_file(const struct folder *folder, const char *patterns)
{
    for (size_t i = 0; i < folder->files.count; i++)
        if (file_name_matches(basename(folder->files.items[i]), patterns))
            return folder->files.items[i];
    return NULL;
}

static bool is_reached(const struct script_files *scripts, const char *version)
{
    for (size_t i = 0; i < scripts->count; i++)
        if (strcmp(scripts->items[i].to, version) == 0)
            return true;
    return false;
}

/* The script with which the way to the wanted version starts; or NULL. */
static struct script_file *find_start(const struct script_files *scripts)
{
    struct script_file *nearest_install = NULL;
    struct script_file *farthest_update = NULL;
    for (size_t i = 0; i < scripts->count; i++) {
        struct script_file *script = &scripts->items[i];
        if (script->steps == 0)
            continue;
        if (script->from == NULL &&
            (nearest_install == NULL || script->steps <= nearest_install->steps))
            nearest_install = script;
        if (script->from != NULL &&
            (farthest_update == NULL || script->steps > farthest_update->steps))
            farthest_update = script;
    }
    return nearest_install != NULL ? nearest_install : farthest_update;
}

static const char *latest_version(const struct script_files *scripts)
{
    const char *latest = scripts->items[0].to;
    for (size_t i = 1; i < scripts->count; i++)
        if (strverscmp(scripts->items[i].to, latest) > 0)
            latest = scripts->items[i].to;
    return latest;
}

/* The control file's default_version, or else the latest. */
static const char *wanted_version(const struct script_files *scripts, const struct plan *plan)
{
    const char *latest = latest_version(scripts);
    const char *control =
        find_file(plan->folder, text_of("%s.control", scripts->items[0].extension));
    if (control == NULL)
        return latest;
    files_add(plan->used, control);
    struct words lines = {0};
    words_add_split(&lines, read_whole_text(source_from_file(control)), "\n");
    for (size_t i = 0; i < lines.count; i++) {
        struct words setting = {0};
        words_add_split(&setting, lines.items[i], " \t='");
        if (setting.count > 1 && strcmp(setting.items[0], "default_version") == 0 &&
            is_reached(scripts, setting.items[1]))
            return setting.items[1];
    }
    return latest;
}

/* The server takes the way with the fewest scripts. */
static void count_steps(struct script_files *scripts, const char *wanted)
{
    for (size_t i = 0; i < scripts->count; i++)
        scripts->items[i].steps = 0;
    struct words versions = WORDS(wanted);
    for (size_t done = 0, steps = 1; done < versions.count; steps++) {
        for (const size_t end = versions.count; done < end; done++) {
            for (size_t i = 0; i < scripts->count; i++) {
                struct script_file *script = &scripts->items[i];
                if (script->steps != 0 || strcmp(script->to, versions.items[done]) != 0)
                    continue;
                script->steps = steps;
                if (script->from != NULL)
                    words_add_once(&versions, script->from);
            }
        }
    }
}

/* The update that brings it nearer to the version that is wanted, or else a later one that is new.
 */
static struct script_file *next_update(const struct script_files *scripts,
                                       const struct script_file *last)
{
    for (size_t i = 0; i < scripts->count; i++) {
        struct script_file *update = &scripts->items[i];
        const bool is_next =
            last->steps > 0 ? update->steps > 0 && update->steps < last->steps : !update->is_added;
        if (update->from != NULL && strcmp(update->from, last->to) == 0 && is_next)
            return update;
    }
    return NULL;
}

static void add_scripts_from(struct migrations *migrations, const struct script_files *scripts,
                             struct script_file *first)
{
    for (struct script_file *script = first; script != NULL;
         script = next_update(scripts, script)) {
        script->is_added = true;
        migrations_add(migrations, script->path, NULL);
    }
}

/* Returns the script with which it starts; or NULL if none leads there. */
static const struct script_file *add_way_to(struct migrations *migrations,
                                            struct script_files *scripts, const char *version)
{
    count_steps(scripts, version);
    struct script_file *start = find_start(scripts);
    if (start != NULL && start->from != NULL && scripts->unversioned != NULL)
        migrations_add(migrations, scripts->unversioned, NULL)->doubt =
            "a script of no known version";
    add_scripts_from(migrations, scripts, start);
    return start;
}

/* Of a database that runs this script, and goes on to that version if it can. */
static void add_history_through(struct migrations *migrations, struct script_files *scripts,
                                struct script_file *script, const char *version)
{
    const size_t start = migrations->count;
    if (script->from != NULL)
        add_way_to(migrations, scripts, script->from);
    count_steps(scripts, version);
    add_scripts_from(migrations, scripts, script);
    migrations->items[start].starts_over = start > 0;
}

/* `installed` gets what CREATE EXTENSION would run, and the plan all other histories. */
static void add_extension(const struct plan *plan, struct script_files *scripts,
                          struct migrations *installed)
{
    const char *name = scripts->items[0].extension;
    scripts->unversioned = find_file(plan->folder, text_of("%s.sql|%s.sql.in", name, name));
    const char *wanted = wanted_version(scripts, plan);
    const char *latest = latest_version(scripts);
    const struct script_file *start = add_way_to(installed, scripts, wanted);
    for (size_t i = 0; i < scripts->count; i++) {
        struct script_file *install = &scripts->items[i];
        if (install->from != NULL)
            continue;
        if (install != start)
            add_history_through(plan->migrations, scripts, install, wanted);
        if (strcmp(latest, wanted) != 0)
            add_history_through(plan->migrations, scripts, install, latest);
    }
    for (size_t i = 0; i < scripts->count; i++)
        if (!scripts->items[i].is_added)
            add_history_through(plan->migrations, scripts, &scripts->items[i], latest);
}

void extension_follow_plan(const struct plan *plan)
{
    const struct words *files = &plan->folder->files;
    struct words extensions = {0};
    for (size_t i = 0; i < files->count; i++)
        if (is_version_script(files->items[i]))
            words_add_once(&extensions, script_file_at(files->items[i]).extension);
    struct migrations installed = {0};
    for (size_t extension = 0; extension < extensions.count; extension++) {
        const char *start = text_of("%s--", extensions.items[extension]);
        struct script_files scripts = {0};
        for (size_t i = 0; i < files->count; i++)
            if (is_version_script(files->items[i]) && starts_with(basename(files->items[i]), start))
                APPEND(scripts.items, scripts.count, script_file_at(files->items[i]));
        const size_t first = installed.count;
        if (scripts.count > 0)
            add_extension(plan, &scripts, &installed);
        if (first > 0 && first < installed.count)
            installed.items[first].doubt = "another extension, which may be in another schema";
        free(scripts.items);
    }
    for (size_t i = 0; i < installed.count; i++) {
        installed.items[i].starts_over = i == 0 && plan->migrations->count > 0;
        *migrations_add(plan->migrations, NULL, NULL) = installed.items[i];
    }
}
