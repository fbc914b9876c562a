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

/* What Flyway's migrate runs, in order. A pattern with a digit has a version. */
static const char *const flyway_phases[] = {
    "@(before|after)Connect",
    "@(before|after)Validate",
    "?(before)CreateSchema",
    "beforeMigrate",
    "beforeEachMigrate?(Statement)",
    "[BV]+([0-9._])",
    "afterEachMigrate?(Statement)|afterVersioned|beforeRepeatables",
    "R",
    "afterMigrate?(Applied|OperationFinish)"};

/* A folder is the first tool's whose `sign` it has, or else whose comments, or else whose names. */
/* clang-format off */
static const struct tool tools[] = {
    {"Drizzle",         "meta/_journal.json",  .follow_plan = follow_drizzle},
    {"sqitch",          "sqitch.plan",         .follow_plan = follow_sqitch},
    {"Liquibase",       NULL,                  .follow_plan = follow_liquibase},
    {"Atlas",           "atlas.sum",           "*",             BY_TEXT, NULL, "down.sql --", NULL},
    {"Prisma",          "migration_lock.toml", "*/migration.*", BY_TEXT, NULL, NULL, NULL},
    {"dbmate",          NULL, NUMBERED,        BY_TEXT,    "migrate:up?( *)", "migrate:down?( *)", NULL},
    {"goose",           NULL, NUMBERED,        BY_NUMBERS, "+goose up*",      "+goose down*", NULL},
    {"sql-migrate",     NULL, "*",             BY_NUMBERS, "+migrate up*",    "+migrate down*", NULL},
    {"node-pg-migrate", NULL, TIMESTAMPED,     BY_NUMBERS, "up migration*",   "down migration*", NULL},
    {"Play",            NULL, NUMBERED,        BY_NUMBERS, "*!ups*",          "*!downs*", NULL},
    {"tern",            NULL, NUMBERED,        BY_NUMBERS, NULL,              "create above / drop below*", NULL},
    {"MyBatis",         NULL, NUMBERED,        BY_NUMBERS, NULL,              "//*( )@undo*", NULL},
    {"diesel",          NULL, "[0-9]*/up.*",   BY_TEXT_WITHOUT_DASHES, NULL, NULL, NULL},
    {"golang-migrate",  NULL, "[0-9]*.up.*",   BY_NUMBERS, NULL, NULL, NULL},
    {"Flyway",          NULL, NULL,            BY_FLYWAY, NULL, NULL, NULL},
};
/* clang-format on */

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
    for (const struct tool *tool = tools; tool < end_of_tools; tool++) {
        const enum half half = *known == NULL || *known == tool ? half_for(tool, line) : NO_HALF;
        /* Anyone might write node-pg-migrate's words, and so its down half needs an up half. */
        if (half == NO_HALF ||
            (half == DOWN_HALF && *known == NULL && strcmp(tool->files, TIMESTAMPED) == 0))
            continue;
        *known = tool;
        return half;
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

int flyway_phase(const char *path)
{
    const char *name = basename(path);
    const char *end = strstr(name, "__") != NULL ? strstr(name, "__") : strrchr(name, '.');
    char event[NAME_MAX + 1];
    snprintf(event, sizeof event, "%.*s", end != NULL ? (int)(end - name) : 0, name);
    for (int phase = 0; phase < (int)LENGTH_OF(flyway_phases); phase++)
        if (matches(event, flyway_phases[phase]) && strchr("abcBRV", *name) != NULL)
            return phase;
    return -1;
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
    const int phase = flyway_phase(left);
    int order = phase - flyway_phase(right);
    if (order == 0 && phase == VERSIONED_PHASE)
        order = compare_versions(basename(left) + 1, basename(right) + 1);
    if (order == 0 && phase == VERSIONED_PHASE)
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
        return flyway_phase(path) >= 0;
    return tool->files != NULL && matches(path + strlen(folder->path), tool->files);
}

/* The start of a file, which lasts until exit. */
static struct words first_lines(const char *path)
{
    struct words words = {0};
    if (has_sql_extension(path) && access(path, R_OK) == 0) {
        struct lines *lines = lines_open(source_from_file(path));
        words_add_split(&words, text("%.4000s", lines_peek(lines)), "\r\n");
        lines_close(lines);
    }
    return words;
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
        const struct words lines = first_lines(folder->files.items[i]);
        for (size_t line = 0; line < lines.count; line++)
            if (half_for(tool, lines.items[line]) != NO_HALF)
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

const struct tool *tool_of(const struct folder *folder, bool has_plans, const char **plan)
{
    for (const struct tool *tool = tools; tool < end_of_tools; tool++) {
        if (tool->follow_plan != NULL && !has_plans)
            continue;
        *plan = tool->sign != NULL          ? text("%s%s", folder->path, tool->sign)
                : tool->follow_plan != NULL ? find_changelog(folder)
                                            : NULL;
        if (*plan != NULL && access(*plan, F_OK) == 0)
            return tool;
        if (tool->down != NULL ? has_comments_of(tool, folder) : has_names_of(tool, folder))
            return tool;
    }
    return NULL;
}

bool is_baseline(const struct tool *tool, const char *path)
{
    if (tool->sort == BY_FLYWAY)
        return *basename(path) == 'B';
    const struct words lines = tool->sign != NULL ? first_lines(path) : (struct words){0};
    for (size_t i = 0; i < lines.count && *lines.items[i] == '-'; i++)
        if (matches(lines.items[i], "-- atlas:checkpoint*"))
            return true;
    return false;
}

bool is_order_sure(const struct tool *tool, const struct migrations *migrations,
                   const struct folder *folder)
{
    for (size_t i = 1; i < migrations->count; i++) {
        const char *left = migrations->items[i - 1].path + strlen(folder->path);
        const char *right = migrations->items[i].path + strlen(folder->path);
        if (tool == NULL && (!matches(left, NUMBERED) || !matches(right, NUMBERED) ||
                             strcmp(left, right) > 0 || compare_numbers(&left, &right) == 0))
            return false;
        /* Flyway refuses one version twice, so these are for different setups. */
        if (tool != NULL && tool->sort == BY_FLYWAY && *basename(left) == 'V' &&
            *basename(right) == 'V' &&
            compare_versions(basename(left) + 1, basename(right) + 1) == 0)
            return false;
    }
    return true;
}
