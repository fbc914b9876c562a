/*
 * Possible collisions: what may go wrong where the model of a server has not looked. Most are two
 * identifiers that are cut alike, where it has not followed both and cannot say that they never
 * meet.
 */
#ifndef AUDIT_POSSIBLE_H
#define AUDIT_POSSIBLE_H

#include "catalog/sql/apply/apply.h"
#include "catalog/widths.h"

enum {
    USUAL_SUFFIX = 16 /* bytes of a date and a time */
};

struct possible_request {
    const struct identifier *identifiers;
    size_t count;
    const struct string_pool *followed; /* the spellings that the model met */
    struct server *model;               /* whose collisions are not reported again */
    const struct server *other;         /* the same with the other search paths; or NULL */
    struct encoding *encoding;
    size_t limit; /* NAMEDATALEN - 1 */
};

/* Only its findings and what is unsure are set. They refer to the servers. The caller frees its
 * memory. */
struct run_report possible_collisions(const struct possible_request *request);

#endif
