/* The formats that are read by programs. */
#ifndef SUPPORT_OUTPUT_DATA_H
#define SUPPORT_OUTPUT_DATA_H

#include "support/system/json.h"

#include <stdio.h>

/* An object that has its "format" already. */
json_t *new_json_report(void);

/* Takes the JSON over. */
void write_json(FILE *file, json_t *json);

/* For a list too long to hold as a tree: one string, with its quotes. */
void write_json_string(FILE *file, const char *text, size_t length);

/* Fields that a spreadsheet would run as formulas get an apostrophe in front. */
void write_csv_row(FILE *file, const char *const *fields, size_t count);

#endif
