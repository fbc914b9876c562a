/* Searches the files that a migration tool passes over, in case we are wrong about the tool. */
#ifndef CATALOG_SQL_PARSE_SKIPPED_H
#define CATALOG_SQL_PARSE_SKIPPED_H

#include "catalog/sql/migrations/migrations.h"
#include "catalog/sql/parse/context.h"

/* Collects its long identifiers, but for those of a down half or of another dialect. */
void skipped_search(struct parse_context *context, const struct skipped_file *skipped);

#endif
