/* Splits a table's lines into fields: delimited as in CSV, between bars, or under a rule. */
#ifndef CATALOG_FILE_FIELDS_H
#define CATALOG_FILE_FIELDS_H

#include <csv.h>
#include <stdbool.h>

/* Start from zeros. */
struct splitter {
    char separator;   /* with quotes as in CSV; or 0 in an aligned table */
    const char *rule; /* of an aligned table whose columns only its gaps show; or NULL */
    bool has_border;  /* an aligned table's rows start with a bar */

    char **fields; /* once the row is complete */
    size_t count;
    bool is_complete, has_line_breaks;

    struct csv_parser parser;
    char *text;
    size_t *starts;
    size_t length, capacity, start_capacity, field_capacity;
};

void splitter_use(struct splitter *splitter, char separator);
void splitter_free(struct splitter *splitter);

/* Starts a new row, or goes on with one that has a quote open. Returns NULL, or what is wrong. */
const char *splitter_add_line(struct splitter *splitter, const char *line, const char *ending);

/* Drops empty fields from the end of the row. False if that does not leave this many. */
bool splitter_fit(struct splitter *splitter, size_t count);

#endif
