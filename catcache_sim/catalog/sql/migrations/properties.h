/* The properties of Liquibase, whose values stand in for ${name} in changelogs and files of SQL. */
#ifndef CATALOG_SQL_MIGRATIONS_PROPERTIES_H
#define CATALOG_SQL_MIGRATIONS_PROPERTIES_H

#include <stdbool.h>

struct property {
    const char *name, *value;
    bool is_local;
    bool is_conditional; /* it has a context or a label */
    const struct property *earlier;
};

/* A copy has the same global ones, and keeps the local ones that it gets to itself. */
struct properties {
    const struct property **global;
    const struct property *local;
};

/*
 * The first global value of a name stays, and goes before any local one. If it is conditional, a
 * longer one takes its place, as that is the likelier to be cut. The name must last as long as they
 * do.
 */
void properties_define(struct properties *properties, struct property property);

/* What is not defined stays a placeholder. The caller frees the result. */
char *properties_fill(const struct properties *properties, const char *text);

/* The same, but the result lasts until exit. */
const char *properties_expand(const struct properties *properties, const char *text);

#endif
