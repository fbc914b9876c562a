/* What a tool asks before it runs a migration, such as Liquibase's contexts and preconditions. */
#ifndef CATALOG_SQL_MIGRATIONS_CONDITION_H
#define CATALOG_SQL_MIGRATIONS_CONDITION_H

#include "support/system/text.h"

/* Zeros are for none. Its text lasts until exit. */
struct run_condition {
    const char *terms;    /* a line for each; all must hold, and equal ones hold together */
    const char *question; /* its only term, if that asks the database; or NULL */
};

/* Both the condition and the term. */
static inline struct run_condition condition_and(struct run_condition outer, const char *term)
{
    return (struct run_condition){
        .terms = text_of("%s%s\n", outer.terms != NULL ? outer.terms : "", term)};
}

/* The answer may change from one place to the next, so `place` tells this term from all others. */
static inline struct run_condition condition_and_question(struct run_condition outer,
                                                          const char *question, const char *place)
{
    struct run_condition both = condition_and(outer, place);
    if (outer.terms == NULL)
        both.question = question;
    return both;
}

#endif
