/* What a report says of each input: its form, and what of it was passed over. */
#ifndef CATALOG_READING_H
#define CATALOG_READING_H

#include "support/system/text.h"

/* How a file is to be read, and how it was. */
struct reading {
    bool folds;   /* unquoted names, as SQL does */
    bool is_live; /* its lines are no places to look */
    bool is_ours; /* so its form is of no interest */
    bool keeps_findings;

    const char *file;
    const char *form; /* to follow "read as" */
    struct words ignored_columns;
    struct words doubts;   /* what may have held names that were not audited */
    struct words findings; /* if kept, what each object's row has under at_sizes or else finding */
    size_t title_lines, comment_lines;
    bool has_kinds, is_empty, is_sql;
};

/* As a sentence. */
const char *reading_describe(const struct reading *reading);

static inline bool reading_passed_over_text(const struct reading *reading)
{
    return reading->title_lines + reading->ignored_columns.count + reading->doubts.count > 0;
}

#endif
