/* Which objects' findings the user wants to hear of: by schema, by extension, and by --accept. */
#ifndef AUDIT_FILTERS_H
#define AUDIT_FILTERS_H

#include "catalog/objects.h"
#include "catalog/sql/parse/history.h"
#include "support/system/text.h"

struct filters {
    struct words schemas, excluded_schemas; /* patterns, as for a shell */
    bool excludes_extensions;
    const struct dataset *accepted; /* or NULL */
    bool accepted_has_kinds;        /* each row is then one object, and not every one of its name */
};

/* A finding is reported if one of its objects is. */
enum filter_result {
    REPORTED = 0, /* so that the others are ignored by catalog/conflicts.h */
    ACCEPTED,
    FILTERED_OUT
};

/*
 * An enum filter_result for each object, lasting until exit; or NULL if no filter is set. A pattern
 * of `schemas` that nothing matches would give a false all-clear, and so ends the program.
 */
const uint8_t *filters_apply(const struct filters *filters, const struct dataset *catalog);

static inline enum filter_result filter_result_of(const uint8_t *results, uint32_t object)
{
    return results != NULL ? (enum filter_result)results[object] : REPORTED;
}

/* The history's unread statements but those that are accepted; none if the history is NULL. */
struct remarks filters_keep_unread(const struct filters *filters, const struct history *history);

/* What a row of accepted findings calls the statement. It stays the same when lines move. */
const char *filters_name_of_unread(const struct remark *unread);

#endif
