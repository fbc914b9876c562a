/* The migration tools: how to know their folders, and how each sorts. */
#ifndef CATALOG_SQL_MIGRATIONS_INTERNAL_H
#define CATALOG_SQL_MIGRATIONS_INTERNAL_H

#include "catalog/sql/migrations/file_names.h"
#include "catalog/sql/migrations/migrations.h"

#include "support/string_pool.h"

#include <string.h>

#define NUMBERED "[0-9]*"

struct folder {
    const char *path;   /* with its slash */
    struct words files; /* all below it */
};

/* A folder that is not entered is listed with its slash. */
struct words folder_list_files(const char *folder);

/* What following a plan gives. Its files are told by their real paths. */
struct plan {
    const struct folder *folder;
    const char *path;
    struct migrations *migrations;
    struct string_pool *used;    /* with further plans */
    struct string_pool *foreign; /* down halves, and what is for other systems */
};

/* Returns whether it is new there. A file that does not exist is always new. */
bool files_add(struct string_pool *files, const char *path);

enum sort {
    BY_NUMBERS,
    BY_FIRST_NUMBER, /* and then by text */
    BY_TEXT,
    BY_TEXT_WITHOUT_DASHES,
    BY_FLYWAY
};

struct tool {
    const char *name;
    const char *sign; /* a file beside the migrations, by which the tool is known; or NULL */
    const char
        *files; /* the pattern of those that it runs; NULL if there is a plan, or for Flyway */
    enum sort sort;
    const char *up, *down;   /* the comments that start the halves of a file; or NULL */
    bool down_needs_up;      /* its words are such as anyone might write */
    bool needs_plain_number; /* in front of the first underscore */
    bool doubles_semicolons, resets_session;
    const char *(*find_plan)(const struct folder *); /* in place of a sign */
    void (*follow_plan)(const struct plan *);
};

/* NULL if it is none's. A tool with a plan counts only with `has_plans`. `sign` gets the path of
 * its plan or its sign, or NULL. */
const struct tool *tool_of_folder(const struct folder *folder, bool has_plans, const char **sign);
bool tool_would_run(const struct tool *tool, const struct folder *folder, const char *path);

/* Another tool that the folder fits, and that would run its files in another order; or NULL. */
const struct tool *tool_find_rival(const struct tool *tool, const struct folder *folder);

void folder_sort(struct folder *folder, enum sort sort);

/* On a new database it takes the place of all versions before it. */
bool tool_takes_for_baseline(const struct tool *tool, const char *path);

/* A guess is, if each file has a number of its own, in one folder, and text sorts them alike. */
bool migrations_have_sure_order(const struct tool *tool, const struct migrations *migrations,
                                const struct folder *folder);

/* What Flyway's migrate runs, in order. */
enum flyway_phase {
    FLYWAY_NEVER,
    FLYWAY_CONNECT,
    FLYWAY_VALIDATE,
    FLYWAY_CREATE_SCHEMA,
    FLYWAY_BEFORE_MIGRATE,
    FLYWAY_BEFORE_EACH,
    FLYWAY_VERSIONED,
    FLYWAY_AFTER_VERSIONED,
    FLYWAY_REPEATABLE,
    FLYWAY_AFTER_MIGRATE,
    FLYWAY_PHASE_COUNT
};
enum flyway_phase flyway_phase(const char *path);

/* Whether a file beside it turns the migration off: always, or under a condition. */
enum flyway_switch {
    FLYWAY_ON,
    FLYWAY_OFF,
    FLYWAY_UNDER_CONDITION
};
enum flyway_switch flyway_switch_of(const char *path);

/* These add the files that a plan lists. */
void drizzle_follow_plan(const struct plan *plan);
void sqitch_follow_plan(const struct plan *plan);
void liquibase_follow_plan(const struct plan *plan);
void extension_follow_plan(const struct plan *plan);

/* These give the file to start from, or NULL. */
const char *liquibase_find_changelog(const struct folder *folder);
const char *extension_find_script(const struct folder *folder);

/* The result lasts until the next is added. */
struct migration *migrations_add(struct migrations *migrations, const char *path,
                                 const char *why_unread);

/* For a file that a plan lists, and that may not be there. */
struct migration *migrations_add_listed(struct migrations *migrations, const char *path);

#endif
