/* For each type of statement, what turns its fields into actions. */
#ifndef CATALOG_SQL_PARSE_TRANSLATIONS_H
#define CATALOG_SQL_PARSE_TRANSLATIONS_H

#include "catalog/sql/parse/tree.h"

struct translation {
    const char *type;
    void (*translate)(const struct translator *translator, json_t *fields);
};

/* Each ends with a NULL type. */
extern const struct translation table_translations[];
extern const struct translation creation_translations[];
extern const struct translation change_translations[];
extern const struct translation session_translations[];
extern const struct translation block_translations[];

/* These take the statements that differ only in their kind. They return whether it was one. */
bool translate_plain_creation(const struct translator *translator, const char *type,
                              json_t *fields);
bool translate_plain_change(const struct translator *translator, const char *type, json_t *fields);

/* For statements that stand within others. */
void translate_statement(const struct translator *translator, json_t *node);

/* With the translator's history, file, depth and holder, at this line. */
void translate_text(const struct translator *outer, uint32_t line, const char *sql);

void translate_alter_table(const struct translator *translator, json_t *fields);

/* With its ONLY, and the IF EXISTS among `fields`. */
struct alter *translate_altered_relation(const struct translator *translator, json_t *range_var,
                                         json_t *fields);

void translate_select_into(const struct translator *translator, json_t *node, json_t *into);

/* From a list of types or of parameters. Outputs are no part of it. */
struct signature translate_signature(const struct translator *translator, json_t *arguments);

/* What a table or a domain is made of. These add to its parts. */

void translate_column(const struct translator *translator, struct actions *parts, json_t *fields,
                      enum on_conflict on_conflict);
void translate_index(const struct translator *translator, struct actions *parts, json_t *fields);

/* `column` has no text for a constraint of the whole table. */
void translate_constraint(const struct translator *translator, struct actions *parts,
                          json_t *fields, struct name column);

/* For a new table, once it has all its parts. */
void translate_equal_keys(struct actions *parts);

/* From queries and expressions to the names that they use and give. */

/* Whether a node of this type is a SELECT, INSERT, UPDATE, DELETE or MERGE. */
bool node_type_is_query(const char *type);

/* Any other node gives a query with unknown columns. */
void translate_query(const struct translator *translator, struct actions *actions, json_t *node);

/* The same, for a query that is a field of an action. */
struct query *translate_subquery(const struct translator *translator, json_t *node);

/* Whatever any tree refers to: relations, columns, functions, types, roles and queries. */
void translate_uses(const struct translator *translator, struct actions *uses, json_t *tree);

void translate_type_use(const struct translator *translator, struct actions *uses,
                        json_t *type_name);

/* The distinct columns of an expression that belongs to one table. */
void translate_column_list(const struct translator *translator, json_t *tree,
                           struct names *columns);

/* What the server calls the expression's column, as FigureColname does; without text if nothing. */
struct name translate_column_name(const struct translator *translator, json_t *expression);

/* Calls and casts: some take a name in a string, and some functions make objects. */

void translate_call(const struct translator *translator, struct actions *uses, json_t *call);
void translate_cast(const struct translator *translator, struct actions *uses, json_t *cast);

/* Doubts, which are added to the statement where it may change names unseen. */

/* It changes rows, or may, and so may fire a trigger. */
void doubt_row_change(const struct translator *translator);

/* It inserts into this table, or updates or deletes from it. */
void doubt_table_change(const struct translator *translator, struct path table);

void doubt_call(const struct translator *translator, const char *function);

/* For a statement that the grammar does not take, and that cannot make names by itself. */
void doubt_unparsed(const struct translator *translator, const char *sql);

/* Once it has all its actions. */
void doubt_whole_statement(const struct translator *translator, bool placeholder_may_name_object);

#endif
