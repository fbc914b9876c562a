#include "catalog/sql/parse/tools.h"

#include "catalog/sql/parse/lexer.h"
#include "input/lines.h"

#include <ctype.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define DIGITS "0123456789"
#define NUMBERED "[0-9]*"
#define TIMESTAMPED "[0-9][0-9][0-9][0-9][0-9][0-9][0-9][0-9]*"

/* A folder is the first tool's whose `sign` it has, or else whose comments, or else whose names. */
static const struct tool tools[] = {
    {"Drizzle", .sign = "meta/_journal.json", .follow_plan = follow_drizzle},
    {"sqitch", .sign = "sqitch.plan", .follow_plan = follow_sqitch},
    {"Liquibase", .follow_plan = follow_liquibase},
    {"Atlas", .sign = "atlas.sum", .files = "*", .sort = BY_TEXT, .down = "down.sql --"},
    {"Prisma", .sign = "migration_lock.toml", .files = "*/migration.*", .sort = BY_TEXT},
    {"dbmate", .files = NUMBERED, .sort = BY_TEXT, .up = "migrate:up?( *)",
     .down = "migrate:down?( *)"},
    {"goose", .files = NUMBERED, .sort = BY_NUMBERS, .up = "+goose up*", .down = "+goose down*"},
    {"sql-migrate", .files = "*", .sort = BY_NUMBERS, .up = "+migrate up*",
     .down = "+migrate down*"},
    {"node-pg-migrate", .files = TIMESTAMPED, .sort = BY_NUMBERS, .up = "up migration*",
     .down = "down migration*", .down_needs_up = true},
    {"Play", .files = NUMBERED, .sort = BY_NUMBERS, .up = "*!ups*", .down = "*!downs*"},
    {"tern", .files = NUMBERED, .sort = BY_NUMBERS, .down = "create above / drop below*"},
    {"MyBatis", .files = NUMBERED, .sort = BY_NUMBERS, .down = "//*( )@undo*"},
    {"diesel", .files = "[0-9]*/up.*", .sort = BY_TEXT_WITHOUT_DASHES},
    {"golang-migrate", .files = "[0-9]*.up.*", .sort = BY_NUMBERS},
    {"Flyway", .sort = BY_FLYWAY},
};

static const struct tool *const end_of_tools = tools + LENGTH_OF(tools);

bool matches(const char *name, const char *patterns)
{
    char any[256];
    snprintf(any, sizeof any, "@(%s)", patterns);
    return fnmatch(any, name, FNM_CASEFOLD | FNM_EXTMATCH | FNM_PATHNAME) == 0;
}

static enum half half_for(const struct tool *tool, const char *line)
{
    line += strspn(line, " \t");
    if ((*line != '#' && strncmp(line, "--", 2) != 0) || tool->down == NULL)
        return NO_HALF;
    char words[64];
    snprintf(words, sizeof words, "%.63s", line + strspn(line, "#- \t"));
    if (tool->up != NULL && fnmatch(tool->up, words, FNM_CASEFOLD | FNM_EXTMATCH) == 0)
        return UP_HALF;
    return fnmatch(tool->down, words, FNM_CASEFOLD | FNM_EXTMATCH) == 0 ? DOWN_HALF : NO_HALF;
}

enum half half_started_by(const char *line, const struct tool **known)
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

static int compare_without_dashes(const char *left, const char *right)
{
    for (;; left++, right++) {
        left += strspn(left, "-");
        right += strspn(right, "-");
        const int one = *left == '_' ? 0 : (unsigned char)*left;
        const int other = *right == '_' ? 0 : (unsigned char)*right;
        if (one != other || one == 0)
            return one - other;
    }
}

/* Our patterns take any case. Flyway's prefixes are capitals, and its events start in lower case.
 */
static bool starts_in_flyways_case(const char *name)
{
    const bool is_prefix = *name == 'B' || *name == 'R' || *name == 'V';
    const bool is_event = *name == 'a' || *name == 'b' || *name == 'c'; /* after, before, create */
    return is_prefix || is_event;
}

enum flyway_phase flyway_phase(const char *path)
{
    /* What comes before the description, or else before the extension. */
    static const char *const patterns[FLYWAY_PHASE_COUNT] = {
        [FLYWAY_CONNECT] = "@(before|after)Connect",
        [FLYWAY_VALIDATE] = "@(before|after)Validate",
        [FLYWAY_CREATE_SCHEMA] = "?(before)CreateSchema",
        [FLYWAY_BEFORE_MIGRATE] = "beforeMigrate",
        [FLYWAY_BEFORE_EACH] = "beforeEachMigrate?(Statement)",
        [FLYWAY_VERSIONED] = "[BV]+([0-9._])",
        [FLYWAY_AFTER_VERSIONED] = "afterEachMigrate?(Statement)|afterVersioned|beforeRepeatables",
        [FLYWAY_REPEATABLE] = "R",
        [FLYWAY_AFTER_MIGRATE] = "afterMigrate?(Applied|OperationFinish)"};
    const char *name = basename(path);
    const char *end = strstr(name, "__");
    if (end == NULL)
        end = strrchr(name, '.');
    if (end == NULL || !starts_in_flyways_case(name))
        return FLYWAY_NEVER;
    char start[NAME_MAX + 1];
    snprintf(start, sizeof start, "%.*s", (int)(end - name), name);
    for (enum flyway_phase phase = FLYWAY_CONNECT; phase < FLYWAY_PHASE_COUNT; phase++)
        if (matches(start, patterns[phase]))
            return phase;
    return FLYWAY_NEVER;
}

static const char *description_of(const char *path, char description[NAME_MAX + 1])
{
    snprintf(description, NAME_MAX + 1, "%.*s", (int)strcspn(basename(path), "."), basename(path));
    for (char *at = description; (at = strchr(at, '_')) != NULL;)
        *at = ' ';
    return description;
}

/* A baseline comes after the version that it includes. */
static int compare_as_flyway(const char *left, const char *right)
{
    const enum flyway_phase phase = flyway_phase(left);
    int order = (int)phase - (int)flyway_phase(right);
    if (order == 0 && phase == FLYWAY_VERSIONED)
        order = compare_versions(basename(left) + 1, basename(right) + 1);
    if (order == 0 && phase == FLYWAY_VERSIONED)
        order = *basename(right) - *basename(left);
    char one[NAME_MAX + 1];
    char other[NAME_MAX + 1];
    return order != 0 ? order : strcmp(description_of(left, one), description_of(right, other));
}

struct sorting {
    enum sort sort;
    size_t folder_length;
};

static int compare_paths(const void *first, const void *second, void *context)
{
    static int (*const comparisons[])(const char *, const char *) = {
        [BY_NUMBERS] = compare_naturally,
        [BY_TEXT] = strcmp,
        [BY_TEXT_WITHOUT_DASHES] = compare_without_dashes,
        [BY_FLYWAY] = compare_as_flyway};
    const struct sorting *sorting = context;
    const char *left = *(const char *const *)first + sorting->folder_length;
    const char *right = *(const char *const *)second + sorting->folder_length;
    const int order = comparisons[sorting->sort](left, right);
    return order != 0 ? order : strcmp(left, right);
}

void sort_files(struct folder *folder, enum sort sort)
{
    qsort_r(folder->files.items, folder->files.count, sizeof *folder->files.items, compare_paths,
            &(struct sorting){sort, strlen(folder->path)});
}

bool would_run(const struct tool *tool, const struct folder *folder, const char *path)
{
    if (tool->sort == BY_FLYWAY)
        return flyway_phase(path) != FLYWAY_NEVER;
    return tool->files != NULL && matches(path + strlen(folder->path), tool->files);
}

enum {
    START_BYTES = 4000
};

/* Empty unless the file is SQL that can be read. */
static void read_start(const char *path, char start[START_BYTES + 1])
{
    *start = '\0';
    if (!has_sql_extension(path) || access(path, R_OK) != 0)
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
        if (!would_run(tool, folder, folder->files.items[i]))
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
        const bool is_run = would_run(tool, folder, path);
        run += is_run && has_sql_extension(path);
        others += !is_run && has_sql_extension(path) &&
                  !matches(basename(path), "?(*.)down.*|U[0-9]*|before*|after*");
    }
    return run > others && (others == 0 || tool->sort == BY_FLYWAY);
}

/* The file by which the folder is known to be the tool's; or NULL. */
static const char *find_sign(const struct tool *tool, const struct folder *folder)
{
    if (tool->follow_plan == follow_liquibase)
        return find_changelog(folder);
    if (tool->sign == NULL)
        return NULL;
    const char *path = text("%s%s", folder->path, tool->sign);
    return access(path, F_OK) == 0 ? path : NULL;
}

const struct tool *tool_of(const struct folder *folder, bool has_plans, const char **sign)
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
        if (matches(line, "-- atlas:checkpoint*"))
            return true;
    return false;
}

bool is_baseline(const struct tool *tool, const char *path)
{
    if (tool->sort == BY_FLYWAY)
        return *basename(path) == 'B';
    return tool->sign != NULL && is_atlas_checkpoint(path);
}

static bool would_any_tool_agree(const char *earlier, const char *later)
{
    return matches(earlier, NUMBERED) && matches(later, NUMBERED) && strcmp(earlier, later) <= 0 &&
           compare_numbers(&earlier, &later) != 0;
}

/* Flyway refuses one version twice, so such files are for different setups. */
static bool have_one_version(const char *one, const char *other)
{
    return *one == 'V' && *other == 'V' && compare_versions(one + 1, other + 1) == 0;
}

bool is_order_sure(const struct tool *tool, const struct migrations *migrations,
                   const struct folder *folder)
{
    for (size_t i = 1; i < migrations->count; i++) {
        const char *earlier = migrations->items[i - 1].path + strlen(folder->path);
        const char *later = migrations->items[i].path + strlen(folder->path);
        if (tool == NULL && !would_any_tool_agree(earlier, later))
            return false;
        if (tool != NULL && tool->sort == BY_FLYWAY &&
            have_one_version(basename(earlier), basename(later)))
            return false;
    }
    return true;
}
