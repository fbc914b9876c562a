#include "catalog/sql/parse/includes.h"

#include "catalog/sql/migrations/file_names.h"
#include "catalog/sql/parse/lexer.h"
#include "input/lines.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>

void includes_init(struct includes *includes, const struct input_settings *settings)
{
    *includes = (struct includes){.settings = settings};
    string_pool_init(&includes->real_paths);
}

struct known_file includes_look_up(const struct includes *includes, const char *path)
{
    char real[PATH_MAX];
    if (realpath(path, real) == NULL)
        return (struct known_file){0};
    const uint32_t key = string_find(&includes->real_paths, real, strlen(real));
    if (key == NO_ID)
        return (struct known_file){0};
    return includes->files[number_map_get(&includes->place_of_path, key)];
}

/* Adds the file if it is new. NULL if it is not there. The entry lasts until the next call. */
static struct known_file *entry_for(struct includes *includes, const char *path)
{
    char real[PATH_MAX];
    if (realpath(path, real) == NULL)
        return NULL;
    const uint32_t key = string_intern(&includes->real_paths, real, strlen(real));
    if (number_map_find(&includes->place_of_path, key) == NULL) {
        *number_map_at(&includes->place_of_path, key) = (uint32_t)includes->file_count;
        APPEND(includes->files, includes->file_count, (struct known_file){0});
    }
    return &includes->files[number_map_get(&includes->place_of_path, key)];
}

void includes_note(struct includes *includes, const char *path)
{
    struct known_file *file = entry_for(includes, path);
    if (file != NULL)
        file->included_by = includes->input;
}

/* What an include's path starts from. */
enum base {
    NO_INCLUDE,
    CURRENT_FOLDER,
    INCLUDERS_FOLDER
};

static enum base base_of(const char *command)
{
    const struct token verb = token_at(command, 0);
    if (token_is_among(command, verb, "i include"))
        return CURRENT_FOLDER;
    return token_is_among(command, verb, "ir include_relative") ? INCLUDERS_FOLDER : NO_INCLUDE;
}

bool includes_is_command(const char *command)
{
    return base_of(command) != NO_INCLUDE;
}

static const char *argument_of(const char *command)
{
    const char *argument = command + token_at(command, 0).end;
    argument += strspn(argument, " \t");
    if (*argument == '\'')
        return text_of("%.*s", (int)strcspn(argument + 1, "'"), argument + 1);
    return text_of("%.*s", (int)strcspn(argument, " \t;"), argument);
}

/* The folder is the first `length` bytes of the includer's path. */
static const char *file_in(const char *includer, size_t length, const char *name)
{
    char path[PATH_MAX];
    const int needed = snprintf(path, sizeof path, "%.*s%s", (int)length, includer, name);
    return needed < PATH_MAX && is_regular_file(path) ? text_of("%s", path) : NULL;
}

/* \i goes by the folder that psql runs in. If that is not ours, it is one above the includer. */
const char *includes_locate(const char *includer, const char *command)
{
    const enum base base = base_of(command);
    if (base == NO_INCLUDE)
        return NULL;
    const char *name = argument_of(command);
    if (*name == '/')
        return is_regular_file(name) ? name : NULL;
    const size_t folder_length = (size_t)(basename(includer) - includer);
    if (base == INCLUDERS_FOLDER)
        return file_in(includer, folder_length, name);
    const char *found = is_regular_file(name) ? name : NULL;
    for (size_t length = folder_length; found == NULL && length > 0; length--)
        if (includer[length - 1] == '/')
            found = file_in(includer, length, name);
    if (found != NULL || *includer == '/')
        return found;
    char absolute[PATH_MAX]; /* a relative path does not show all the folders above */
    return realpath(includer, absolute) != NULL ? includes_locate(absolute, command) : NULL;
}

/* Returns whether the file seems to include any. */
static bool survey_file(struct includes *includes, const char *path)
{
    if (!is_regular_file(path))
        return false;
    bool includes_any = false;
    struct lines *lines = lines_open(source_from_input(includes->settings, path));
    lines_allow(lines, MOST_STATEMENT_BYTES);
    for (struct line line; lines_next(lines, &line);) {
        const char *start = line.text + strspn(line.text, " \t");
        const char *included = *start == '\\' ? includes_locate(path, start + 1) : NULL;
        struct known_file *file = included != NULL ? entry_for(includes, included) : NULL;
        if (file == NULL)
            continue;
        includes_any = true;
        if (file->role == FILE_STANDS_ALONE)
            file->role = FILE_SEEMS_INCLUDED;
    }
    lines_close(lines);
    return includes_any;
}

/* Numbered files have an order of their own. A script that includes only some must not upset it. */
static void keep_order(struct includes *includes, const struct words *numbered)
{
    size_t included = 0;
    for (size_t i = 0; i < numbered->count; i++)
        included += includes_look_up(includes, numbered->items[i]).role == FILE_SEEMS_INCLUDED;
    if (included == 0 || included == numbered->count)
        return;
    for (size_t i = 0; i < numbered->count; i++) {
        struct known_file *file = entry_for(includes, numbered->items[i]);
        if (file != NULL && file->included_by == 0)
            file->role = FILE_KEEPS_PLACE;
    }
}

void includes_survey(struct includes *includes, const struct words *paths)
{
    struct words numbered = {0};
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        if (!file_name_is_sql(path))
            continue;
        const bool includes_any = survey_file(includes, path);
        if (!includes_any && isdigit((unsigned char)*basename(path)))
            words_add(&numbered, path);
    }
    keep_order(includes, &numbered);
}
