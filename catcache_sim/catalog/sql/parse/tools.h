/* The migration tools: how to know their folders, and how each sorts. */
#ifndef CATALOG_SQL_PARSE_TOOLS_H
#define CATALOG_SQL_PARSE_TOOLS_H

#include "catalog/sql/parse/migrations.h"

#include <string.h>

struct folder {
    const char *path;   /* with its slash */
    struct words files; /* all below it */
};

enum sort {
    BY_NUMBERS,
    BY_TEXT,
    BY_TEXT_WITHOUT_DASHES,
    BY_FLYWAY
};

struct tool {
    const char *name;
    const char *sign;  /* a file beside the migrations */
    const char *files; /* below the folder; NULL if there is a plan, or for Flyway */
    enum sort sort;
    const char *up, *down; /* the comments that start the halves of a file */
    void (*follow_plan)(struct migrations *, const struct folder *, const char *);
};

/* NULL if it is none's. A tool with a plan counts only with `has_plans`, and gives its path. */
const struct tool *tool_of(const struct folder *folder, bool has_plans, const char **plan);
bool would_run(const struct tool *tool, const struct folder *folder, const char *path);
void sort_files(struct folder *folder, enum sort sort);

/* On a new database it takes the place of all versions before it. */
bool is_baseline(const struct tool *tool, const char *path);

/* A guess is, if each file has a number of its own, in one folder, and text sorts them alike. */
bool is_order_sure(const struct tool *tool, const struct migrations *migrations,
                   const struct folder *folder);

/* Its place among what Flyway's migrate runs, or -1. */
int flyway_phase(const char *path);
enum {
    VERSIONED_PHASE = 5
};

/* These add the files that a plan lists. */
void follow_drizzle(struct migrations *migrations, const struct folder *folder, const char *plan);
void follow_sqitch(struct migrations *migrations, const struct folder *folder, const char *plan);
void follow_liquibase(struct migrations *migrations, const struct folder *folder, const char *plan);

/* The one that Liquibase would start from, or NULL. */
const char *find_changelog(const struct folder *folder);

void add_migration(struct migrations *migrations, const char *path, const char *unread);

/* `patterns` are a shell's, in any case, with bars between them. */
bool matches(const char *name, const char *patterns);

#endif
