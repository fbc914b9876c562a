/* Which objects' findings the user wants to hear of: by schema, by extension, and by --accept. */
#ifndef AUDIT_FILTERS_H
#define AUDIT_FILTERS_H

#include "audit/accepted.h"
#include "support/system/text.h"

struct filters {
    struct words schemas, excluded_schemas; /* patterns, as for a shell */
    bool excludes_extensions;
    struct accepted *accepted; /* or NULL */
};

/* Of the findings about one name. */
enum filter_result {
    REPORTED = 0, /* so that the others are ignored by catalog/conflicts.h */
    ACCEPTED,
    FILTERED_OUT
};

/*
 * An enum filter_result for each object, lasting until exit; or NULL if no filter is set. At
 * ANY_SIZE none is ACCEPTED. A pattern of `schemas` that nothing matches would give a false
 * all-clear, and so ends the program.
 */
const uint8_t *filters_apply(const struct filters *filters, const struct dataset *catalog,
                             uint32_t namedatalen);

/* A conflict stays if one of its objects is neither filtered out nor accepted as its member. */
void filters_keep_conflicts(const struct filters *filters, const struct dataset *catalog,
                            struct conflicts *conflicts, uint32_t namedatalen);

static inline enum filter_result filter_result_of(const uint8_t *results, uint32_t object)
{
    return results != NULL ? (enum filter_result)results[object] : REPORTED;
}

/* The history's unread statements but those that are accepted; none if the history is NULL. */
struct remarks filters_keep_unread(const struct filters *filters, const struct history *history);

#endif
