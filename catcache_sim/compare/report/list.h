/* Names with descriptions, as `list` and `build` give them. */
#ifndef COMPARE_REPORT_LIST_H
#define COMPARE_REPORT_LIST_H

#include "support/output/document.h"

struct listing {
    const char *topic;
    const char *headers; /* of the two columns */
    struct words names, descriptions;
};

void write_listings(FILE *file, enum format format, const struct listing *listings, size_t count);

/* As JSON, one array under this field; otherwise a word a line. */
void write_words(FILE *file, enum format format, const char *field, const struct words *words);

#endif
