/* The migration tools, and how to know the folder of each. */
#include "catalog/sql/migrations/internal.h"

#include "input/lines.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define TIMESTAMPED "[0-9][0-9][0-9][0-9][0-9][0-9][0-9][0-9]*"

/* A folder is the first tool's whose `sign` it has, or else whose comments, or else whose names. */
static const struct tool tools[] = {
    {"Drizzle", .sign = "meta/_journal.json", .follow_plan = drizzle_follow_plan},
    {"sqitch", .sign = "sqitch.plan", .follow_plan = sqitch_follow_plan},
    {"Liquibase", .follow_plan = liquibase_follow_plan},
    {"Atlas", .sign = "atlas.sum", .files = "*", .sort = BY_TEXT, .down = "down.sql --"},
    {"Prisma", .sign = "migration_lock.toml", .files = "*/migration.*", .sort = BY_TEXT},
    {"dbmate", .files = NUMBERED, .sort = BY_TEXT, .up = "migrate:up|migrate:up *",
     .down = "migrate:down|migrate:down *"},
    {"goose", .files = NUMBERED, .sort = BY_NUMBERS, .up = "+goose up*", .down = "+goose down*"},
    {"sql-migrate", .files = "*", .sort = BY_NUMBERS, .up = "+migrate up*",
     .down = "+migrate down*"},
    {"node-pg-migrate", .files = TIMESTAMPED, .sort = BY_NUMBERS, .up = "up migration*",
     .down = "down migration*", .down_needs_up = true},
    {"Play", .files = NUMBERED, .sort = BY_NUMBERS, .up = "*!ups*", .down = "*!downs*"},
    {"tern", .files = NUMBERED, .sort = BY_NUMBERS, .down = "create above / drop below*"},
    {"MyBatis", .files = NUMBERED, .sort = BY_NUMBERS, .down = "//@undo*|// @undo*|//  *@undo*"},
    {"diesel", .files = "[0-9]*/up.*", .sort = BY_TEXT_WITHOUT_DASHES},
    {"golang-migrate", .files = "[0-9]*.up.*", .sort = BY_NUMBERS},
    {"Flyway", .sort = BY_FLYWAY},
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

bool tool_would_run(const struct tool *tool, const struct folder *folder, const char *path)
{
    if (tool->sort == BY_FLYWAY)
        return flyway_phase(path) != FLYWAY_NEVER;
    return tool->files != NULL && file_name_matches(path + strlen(folder->path), tool->files);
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
    if (tool->follow_plan == liquibase_follow_plan)
        return liquibase_find_changelog(folder);
    if (tool->sign == NULL)
        return NULL;
    const char *path = text_of("%s%s", folder->path, tool->sign);
    return access(path, F_OK) == 0 ? path : NULL;
}

const struct tool *tool_of_folder(const struct folder *folder, bool has_plans, const char **sign)
{
    for (const struct tool *tool = tools; tool < end_of_tools; tool++) {
        if (tool->follow_plan != NULL && !has_plans)
            continue;
        *sign = find_sign(tool, folder);
        if (*sign != NULL)
            return tool;
        if (tool->down != NULL ? has_comments_of(tool, folder) : has_names_of(tool, folder))
            return tool;
    }
    return NULL;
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
