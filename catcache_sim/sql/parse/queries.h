/* From queries and expressions to the names that they use and give. */
#ifndef SQL_PARSE_QUERIES_H
#define SQL_PARSE_QUERIES_H

#include "sql/parse/tree.h"

/* A SELECT, INSERT, UPDATE, DELETE or MERGE. Anything else gives a query with unknown columns. */
struct action *add_query(const struct translator *translator, struct action *parent, json_t *node);

/* Whatever any tree refers to: relations, columns, functions, types, roles and queries. */
void add_uses(const struct translator *translator, struct action *parent, json_t *tree);

struct action *add_type_use(const struct translator *translator, struct action *parent,
                            json_t *type_name);

/* The distinct columns of an expression that belongs to one table. */
void collect_columns(const struct translator *translator, json_t *tree, struct names *columns);

/* What the server calls the expression's column, as FigureColname does; without text if nothing. */
struct name title_of(const struct translator *translator, json_t *expression);

#endif
