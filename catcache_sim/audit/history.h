/* Audits SQL, by running it at each size. The names that it mentions are added to the catalog. */
#ifndef AUDIT_HISTORY_H
#define AUDIT_HISTORY_H

#include "audit/conflicts.h"
#include "sql/parse/history.h"

/* What one run showed. Its conflicts' members are objects of the catalog. */
struct history_findings {
    struct conflicts collisions, duplicates;
    struct remarks failures; /* statements that fail, whatever the cause */
};

struct history_audit;

/* The catalog's objects so far are there before the history begins. The result lasts until exit. */
struct history_audit *history_audit_begin(const struct history *history, struct dataset *catalog,
                                          struct encoding *encoding);

const struct history_findings *audit_history(struct history_audit *audit, uint32_t namedatalen);

/* Not every larger size need be free of them too: SQL may count on a cut. `near` is tried first. */
uint32_t history_size_without_collision(struct history_audit *audit, uint32_t near);

/* Call it after the last run: adds the long identifiers that name nothing that was made. */
void add_other_identifiers(struct history_audit *audit);

#endif
