#ifndef AUDIT_REPORT_RENAMES_H
#define AUDIT_REPORT_RENAMES_H

#include "audit/suggest.h"

#include <stdio.h>

/* A catalog file of the objects that change, or of all, with their old names in extra columns. */
void write_rename_map(FILE *file, const struct audit *audit, const struct renaming *renaming,
                      bool all);

/* Statements for a database that has the objects under their old names. */
void write_rename_sql(FILE *file, const struct audit *audit, const struct renaming *renaming);

#endif
