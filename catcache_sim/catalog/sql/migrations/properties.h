/* The properties of Liquibase's changelogs, whose values stand in for ${name}. */
#ifndef CATALOG_SQL_MIGRATIONS_PROPERTIES_H
#define CATALOG_SQL_MIGRATIONS_PROPERTIES_H

struct property {
    const char *name, *value;
    const struct property *earlier;
};

/* A copy has the same global ones, and keeps the local ones that it gets to itself. */
struct properties {
    const struct property **global;
    const struct property *local;
};

struct node;

/* From a <property>. The first global value of a name stays, and goes before any local one. */
void properties_define(struct properties *properties, const struct node *property);

/* What is not defined stays a placeholder. The result lasts until exit. */
const char *properties_expand(const struct properties *properties, const char *text);

#endif
