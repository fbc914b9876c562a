/* The orders in which migration tools run their files. */
#include "catalog/sql/migrations/internal.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#define DIGITS "0123456789"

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

/* Names without a number come last. */
static int compare_first_numbers(const char *left, const char *right)
{
    const bool has_left = isdigit((unsigned char)*left);
    const bool has_right = isdigit((unsigned char)*right);
    return has_left && has_right ? compare_numbers(&left, &right) : has_right - has_left;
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
        [FLYWAY_CONNECT] = "beforeConnect|afterConnect",
        [FLYWAY_VALIDATE] = "beforeValidate|afterValidate",
        [FLYWAY_CREATE_SCHEMA] = "CreateSchema|beforeCreateSchema",
        [FLYWAY_BEFORE_MIGRATE] = "beforeMigrate",
        [FLYWAY_BEFORE_EACH] = "beforeEachMigrate|beforeEachMigrateStatement",
        [FLYWAY_VERSIONED] = "[BV][0-9._]*",
        [FLYWAY_AFTER_VERSIONED] =
            "afterEachMigrate|afterEachMigrateStatement|afterVersioned|beforeRepeatables",
        [FLYWAY_REPEATABLE] = "R",
        [FLYWAY_AFTER_MIGRATE] = "afterMigrate|afterMigrateApplied|afterMigrateOperationFinish"};
    const char *name = basename(path);
    const char *end = strstr(name, "__");
    if (end == NULL)
        end = strrchr(name, '.');
    if (end == NULL || !starts_in_flyways_case(name))
        return FLYWAY_NEVER;
    char start[NAME_MAX + 1];
    snprintf(start, sizeof start, "%.*s", (int)(end - name), name);
    if (file_name_matches(start, "[BV][0-9._]*[!0-9._]*")) /* a version has nothing else in it */
        return FLYWAY_NEVER;
    for (enum flyway_phase phase = FLYWAY_CONNECT; phase < FLYWAY_PHASE_COUNT; phase++)
        if (file_name_matches(start, patterns[phase]))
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
        [BY_FIRST_NUMBER] = compare_first_numbers,
        [BY_TEXT] = strcmp,
        [BY_TEXT_WITHOUT_DASHES] = compare_without_dashes,
        [BY_FLYWAY] = compare_as_flyway};
    const struct sorting *sorting = context;
    const char *left = *(const char *const *)first + sorting->folder_length;
    const char *right = *(const char *const *)second + sorting->folder_length;
    const int order = comparisons[sorting->sort](left, right);
    return order != 0 ? order : strcmp(left, right);
}

void folder_sort(struct folder *folder, enum sort sort)
{
    if (folder->files.count > 0)
        qsort_r(folder->files.items, folder->files.count, sizeof *folder->files.items,
                compare_paths, &(struct sorting){sort, strlen(folder->path)});
}

static bool would_any_tool_agree(const char *earlier, const char *later)
{
    return file_name_matches(earlier, NUMBERED) && file_name_matches(later, NUMBERED) &&
           strcmp(earlier, later) <= 0 && compare_numbers(&earlier, &later) != 0;
}

/* Flyway refuses one version twice, so such files are for different setups. */
static bool have_one_version(const char *one, const char *other)
{
    return *one == 'V' && *other == 'V' && compare_versions(one + 1, other + 1) == 0;
}

bool migrations_have_sure_order(const struct tool *tool, const struct migrations *migrations,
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
