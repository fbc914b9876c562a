#ifndef AUDIT_POSSIBLE_H
#define AUDIT_POSSIBLE_H

#include "catalog/sql/apply/server.h"

enum {
    USUAL_SUFFIX = 16 /* bytes of a date and a time */
};

/* Adds to the findings and doubts of a server that has run. `followed` are the spellings that it
 * met. */
void find_possible_collisions(struct server *server, const struct identifier *identifiers,
                              size_t count, const struct string_pool *followed);

#endif
