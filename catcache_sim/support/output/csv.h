#ifndef SUPPORT_OUTPUT_CSV_H
#define SUPPORT_OUTPUT_CSV_H

#include <stdio.h>

/* Fields that a spreadsheet would run as formulas get an apostrophe in front. */
void write_csv_row(FILE *file, const char *const *fields, size_t count);

#endif
