/* The migration tools, and how to know the folder of each. */
#include "catalog/sql/migrations/internal.h"

#include "input/lines.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define MILLISECONDS "?????????????" /* thirteen digits */

/* A folder is the first tool's whose `sign` it has, or else whose comments, or else whose names. */
static const struct tool tools[] = {
    {"Drizzle", .sign = "meta/_journal.json", .follow_plan = drizzle_follow_plan},
    {"sqitch", .sign = "sqitch.plan", .follow_plan = sqitch_follow_plan, .resets_session = true},
    {"Liquibase", .find_plan = liquibase_find_changelog, .follow_plan = liquibase_follow_plan},
    {"CREATE EXTENSION", .find_plan = extension_find_script, .follow_plan = extension_follow_plan,
     .resets_session = true},
    {"Atlas", .sign = "atlas.sum", .sort = BY_FLYWAY},
    {"Atlas", .sign = "atlas.sum", .files = "*", .sort = BY_TEXT, .down = "down.sql --"},
    {"Prisma", .sign = "migration_lock.toml", .files = "*/migration.*", .sort = BY_TEXT},
    {"dbmate", .files = NUMBERED, .sort = BY_TEXT, .up = "migrate:up|migrate:up *",
     .down = "migrate:down|migrate:down *"},
    {"goose", .files = NUMBERED, .sort = BY_FIRST_NUMBER, .up = "+goose up*|+goose  *up",
     .down = "+goose down*|+goose  *down"},
    {"sql-migrate", .files = "*", .sort = BY_FIRST_NUMBER, .up = "+migrate up*|+migrate  *up",
     .down = "+migrate down*|+migrate  *down"},
    {"node-pg-migrate", .files = NUMBERED, .sort = BY_NUMBERS, .up = "up migration*",
     .down = "down migration*", .down_needs_up = true},
    {"Play", .files = NUMBERED, .sort = BY_FIRST_NUMBER, .up = "*!ups*", .down = "*!downs*",
     .doubles_semicolons = true},
    {"tern", .files = NUMBERED, .sort = BY_FIRST_NUMBER, .down = "create above / drop below*",
     .resets_session = true},
    {"MyBatis", .files = NUMBERED, .sort = BY_TEXT, .down = "//@undo*|// @undo*|//  *@undo*"},
    /* Both take any number, so the usual one of Hasura decides only which of them is named. */
    {"Hasura", .files = MILLISECONDS "_*/up.*", .needs_plain_number = true,
     .sort = BY_FIRST_NUMBER},
    {"diesel", .files = "[0-9]*/up.*", .sort = BY_TEXT_WITHOUT_DASHES},
    {"Hasura", .files = "[0-9]*/up.*", .needs_plain_number = true, .sort = BY_FIRST_NUMBER},
    {"golang-migrate", .files = "[0-9]*.up.*", .sort = BY_FIRST_NUMBER},
    {"Flyway", .sort = BY_FLYWAY, .resets_session = true},
};

static const struct tool *const end_of_tools = tools + LENGTH_OF(tools);

static enum half half_for(const struct tool *tool, const char *line)
{
    line += strspn(line, " \t");
    if ((*line != '#' && strncmp(line, "--", 2) != 0) || tool->down == NULL)
        return NO_HALF;
    char words[64];
    snprintf(words, sizeof words, "%.63s", line + strspn(line, "#- \t"));
    if (tool->up != NULL && comment_matches(words, tool->up))
        return UP_HALF;
    return comment_matches(words, tool->down) ? DOWN_HALF : NO_HALF;
}

enum half migrations_half_started_by(const char *line, const struct tool **known)
{
    if (*known != NULL)
        return half_for(*known, line);
    for (const struct tool *tool = tools; tool < end_of_tools; tool++) {
        const enum half half = half_for(tool, line);
        if (half == UP_HALF || (half == DOWN_HALF && !tool->down_needs_up)) {
            *known = tool;
            return half;
        }
    }
    return NO_HALF;
}

bool tool_doubles_semicolons(const struct tool *tool)
{
    return tool != NULL && tool->doubles_semicolons;
}

bool tool_would_run(const struct tool *tool, const struct folder *folder, const char *path)
{
    if (tool->sort == BY_FLYWAY)
        return flyway_phase(path) != FLYWAY_NEVER;
    const char *name = path + strlen(folder->path);
    if (tool->needs_plain_number && name[strspn(name, "0123456789")] != '_')
        return false;
    return tool->files != NULL && file_name_matches(name, tool->files);
}

enum {
    START_BYTES = 4000
};

/* Empty unless the file is SQL that can be read. */
static void read_start(const char *path, char start[START_BYTES + 1])
{
    *start = '\0';
    if (!file_name_is_sql(path) || access(path, R_OK) != 0)
        return;
    struct lines *lines = lines_open(source_from_file(path));
    snprintf(start, START_BYTES + 1, "%.*s", START_BYTES, lines_peek(lines));
    lines_close(lines);
}

static bool starts_with_comment_of(const struct tool *tool, const char *path)
{
    char start[START_BYTES + 1];
    read_start(path, start);
    for (char *rest = start; rest != NULL;)
        if (half_for(tool, strsep(&rest, "\r\n")) != NO_HALF)
            return true;
    return false;
}

static bool has_comments_of(const struct tool *tool, const struct folder *folder)
{
    enum {
        FILES_TRIED = 8
    };
    for (size_t i = 0, tried = 0; i < folder->files.count && tried < FILES_TRIED; i++) {
        if (!tool_would_run(tool, folder, folder->files.items[i]))
            continue;
        tried++;
        if (starts_with_comment_of(tool, folder->files.items[i]))
            return true;
    }
    return false;
}

/* Only the names of Flyway are so much its own that other SQL beside them can be passed over. */
static bool has_names_of(const struct tool *tool, const struct folder *folder)
{
    size_t run = 0;
    size_t others = 0;
    for (size_t i = 0; i < folder->files.count; i++) {
        const char *path = folder->files.items[i];
        const bool is_run = tool_would_run(tool, folder, path);
        run += is_run && file_name_is_sql(path);
        others += !is_run && file_name_is_sql(path) &&
                  !file_name_matches(basename(path), "down.*|*.down.*|U[0-9]*|before*|after*");
    }
    return run > others && (others == 0 || tool->sort == BY_FLYWAY);
}

/* The file by which the folder is known to be the tool's; or NULL. */
static const char *find_sign(const struct tool *tool, const struct folder *folder)
{
    if (tool->find_plan != NULL)
        return tool->find_plan(folder);
    if (tool->sign == NULL)
        return NULL;
    const char *path = text_of("%s%s", folder->path, tool->sign);
    return access(path, F_OK) == 0 ? path : NULL;
}

static bool has_form_of(const struct tool *tool, const struct folder *folder)
{
    return tool->down != NULL ? has_comments_of(tool, folder) : has_names_of(tool, folder);
}

const struct tool *tool_of_folder(const struct folder *folder, bool has_plans, const char **sign)
{
    for (const struct tool *tool = tools; tool < end_of_tools; tool++) {
        if (tool->follow_plan != NULL && !has_plans)
            continue;
        *sign = find_sign(tool, folder);
        const bool needs_both = tool->sign != NULL && tool->sort == BY_FLYWAY;
        if (needs_both ? *sign != NULL && has_form_of(tool, folder)
                       : *sign != NULL || has_form_of(tool, folder))
            return tool;
    }
    return NULL;
}

/* Of the files that both would run. */
static struct words order_of(const struct tool *tool, const struct tool *other,
                             const struct folder *folder)
{
    struct folder shared = {.path = folder->path};
    for (size_t i = 0; i < folder->files.count; i++) {
        const char *path = folder->files.items[i];
        if (file_name_is_sql(path) && tool_would_run(tool, folder, path) &&
            tool_would_run(other, folder, path))
            words_add(&shared.files, path);
    }
    folder_sort(&shared, tool->sort);
    return shared.files;
}

const struct tool *tool_find_rival(const struct tool *tool, const struct folder *folder)
{
    for (const struct tool *rival = tool + 1; rival < end_of_tools; rival++) {
        if (rival->sort == tool->sort || rival->sign != NULL || !has_form_of(rival, folder))
            continue;
        const struct words ours = order_of(tool, rival, folder);
        const struct words theirs = order_of(rival, tool, folder);
        for (size_t i = 0; i < ours.count; i++)
            if (ours.items[i] != theirs.items[i])
                return rival;
    }
    return NULL;
}

/* As in shouldExecute=${edition}==large, whose values are not ours to know. */
enum flyway_switch flyway_switch_of(const char *path)
{
    const char *settings = text_of("%s.conf", path);
    if (access(settings, R_OK) != 0)
        return FLYWAY_ON;
    struct words lines = {0};
    words_add_split(&lines, read_whole_text(source_from_file(settings)), "\n");
    for (size_t i = 0; i < lines.count; i++) {
        struct words setting = {0};
        words_add_split(&setting, lines.items[i], " \t=");
        if (setting.count < 2 || strcmp(setting.items[0], "shouldExecute") != 0)
            continue;
        if (setting.count > 2 || !comment_matches(setting.items[1], "true|false"))
            return FLYWAY_UNDER_CONDITION;
        return comment_matches(setting.items[1], "true") ? FLYWAY_ON : FLYWAY_OFF;
    }
    return FLYWAY_ON;
}

/* The directive stands among the comments with which the file opens. */
static bool is_atlas_checkpoint(const char *path)
{
    char start[START_BYTES + 1];
    read_start(path, start);
    char *rest;
    for (const char *line = strtok_r(start, "\r\n", &rest); line != NULL && *line == '-';
         line = strtok_r(NULL, "\r\n", &rest))
        if (file_name_matches(line, "-- atlas:checkpoint*"))
            return true;
    return false;
}

bool tool_takes_for_baseline(const struct tool *tool, const char *path)
{
    if (tool->sort == BY_FLYWAY)
        return *basename(path) == 'B';
    return tool->sign != NULL && is_atlas_checkpoint(path);
}
