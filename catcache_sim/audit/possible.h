/*
 * Possible collisions: identifiers that are cut alike, where the model of a server has not followed
 * both and so cannot say that they never meet.
 */
#ifndef AUDIT_POSSIBLE_H
#define AUDIT_POSSIBLE_H

#include "catalog/sql/apply/report.h"
#include "catalog/widths.h"

enum {
    USUAL_SUFFIX = 16 /* bytes of a date and a time */
};

struct possible_request {
    const struct identifier *identifiers;
    size_t count;
    const struct string_pool *followed; /* the spellings that the model met */
    const struct run_report *model;     /* whose collisions are not reported again */
    struct encoding *encoding;
    size_t limit; /* NAMEDATALEN - 1 */
};

/* Only its findings and what is unsure are set. The caller frees its memory. */
struct run_report possible_collisions(const struct possible_request *request);

#endif
