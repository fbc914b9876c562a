/* A changelog of Liquibase as one kind of tree, whether it was written in XML, YAML or JSON. */
#ifndef CATALOG_SQL_MIGRATIONS_CHANGELOG_H
#define CATALOG_SQL_MIGRATIONS_CHANGELOG_H

#include <stdbool.h>
#include <stdint.h>

/* An element, an attribute or a key. The items of a list belong to the key that has the list. */
struct node {
    const char *name;
    const char *value; /* empty if it has none */
    uint32_t line;     /* 1 in JSON, whose reader keeps none */
    struct node *parent, *first, *last, *next;
};

/* By its name and its start, without parsing it. */
bool is_changelog(const char *path);

/* Its databaseChangeLog, which lasts until exit. A file that does not parse ends the program. */
const struct node *changelog_read(const char *path);

/* NULL if there is no such child. */
const struct node *node_child(const struct node *node, const char *name);
const char *node_value(const struct node *node, const char *child);

#endif
