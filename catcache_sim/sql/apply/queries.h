/*
 * Follows the names in queries and expressions. A column that is not found is no error here: it may
 * be a variable, an output's alias, or a column of something that is not known.
 */
#ifndef SQL_APPLY_QUERIES_H
#define SQL_APPLY_QUERIES_H

#include "sql/apply/lookup.h"

struct result {
    struct objects columns; /* not entered anywhere */
    struct objects used;
    bool has_unknown_columns;
};

struct result run_query(struct server *server, const struct action *query,
                        const struct names *aliases);

/* Gives a view or a new table the result's columns. A view also depends on what was used. */
void store_result(struct server *server, struct object *relation, const struct result *result);

/* Columns are looked for in `table`, and `user` depends on what is found. Either may be NULL. */
void apply_use(struct server *server, struct object *table, struct object *user,
               const struct action *action);
void apply_uses(struct server *server, struct object *table, struct object *user,
                const struct action *first);

#endif
