/*
 * Hashes of definitions. pg_dump prints an expression as the server has analysed it, so the hash
 * leaves out what that adds: casts, schemas and other spellings of an operator. It does not know
 * all such changes, so two shapes that differ may still be of one expression.
 */
#ifndef CATALOG_SQL_PARSE_SHAPE_H
#define CATALOG_SQL_PARSE_SHAPE_H

#include "catalog/sql/parse/tree.h"

uint32_t shape_of_tree(const struct translator *translator, json_t *tree, uint32_t seed);

/* These two take the fields of an IndexElem, or NULL for a plain column. */

/* Its expression, operator class and collation. */
uint32_t shape_of_index_element(const struct translator *translator, json_t *fields, uint32_t seed);

/* Its direction, and where it has the nulls. */
uint32_t shape_of_sort_order(json_t *fields, uint32_t seed);

#endif
