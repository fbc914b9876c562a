/* Keeps a list to the first few entries of each cause, and counts the rest. */
#ifndef AUDIT_REPORT_FOLDS_H
#define AUDIT_REPORT_FOLDS_H

#include "audit/report/writer.h"
#include "support/number_map.h"

/* How many are shown. */
enum {
    WARNINGS_OF_A_CAUSE = 1,
    ERRORS_OF_A_CAUSE = 3
};

/* An entry that is shown. */
struct fold {
    size_t index; /* in its list */
    size_t rank;  /* among those of its cause, from 1 */
    size_t rest;  /* how many of them are folded into it */
};

struct folds {
    struct fold *items;
    size_t count;
    size_t most_of_a_cause;
    struct string_pool causes;
    struct number_map latest_of_cause; /* counted from 1 */
};

/* Nothing is folded if the writer shows everything. */
struct folds folds_begin(const struct writer *writer, size_t most_of_a_cause);

/* With NULL for its cause, the entry is shown in any case. */
void folds_add(struct folds *folds, size_t index, const char *cause);

void fold_tell_rest(struct writer *writer, const struct fold *fold);

/* Counts those for which the list was too short, and frees them all. */
void folds_end(struct writer *writer, struct folds *folds, enum block block);

#endif
