/* The names that the server makes up: ChooseRelationName, ChooseConstraintName and their kin. */
#ifndef SQL_APPLY_MADE_UP_H
#define SQL_APPLY_MADE_UP_H

#include "sql/apply/server.h"

struct recipe {
    const struct object *table;
    const char *columns; /* joined, or NULL */
    const char *label;
    bool avoids_relations, avoids_constraints; /* of the table's schema */
};

/* Names an object that has not been entered. */
void make_up_name(struct server *server, struct object *object, struct recipe recipe);
void make_up_multirange_name(struct server *server, struct object *multirange,
                             const struct object *range);

/* ChooseIndexColumnNames: a title that is taken gets a number. */
const char **distinct_titles(struct server *server, const struct names *titles);

const char *joined(struct server *server, const char *const *names, size_t count);

#endif
