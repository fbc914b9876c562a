/* Which of a catalog's names a server would cut, refuse or confuse. */
#ifndef AUDIT_FINDINGS_H
#define AUDIT_FINDINGS_H

#include "audit/history.h"
#include "catalog/conflicts.h"
#include "catalog/measured_names.h"
#include "catalog/sql/apply/effect.h"
#include "catalog/sql/parse/history.h"
#include "support/system/text.h"

/* A finding is reported if one of its objects is. */
enum filter_result {
    REPORTED,
    ACCEPTED,
    FILTERED_OUT
};

/* What holds at every size, for one catalog in one encoding. */
struct audit {
    struct measured_names names;
    const uint8_t *filter_results; /* NULL if all are reported */
    size_t objects;                /* that are listed, and pass the filters */
    struct conflicts duplicates;
    /* Either may be larger than a server can be. */
    uint32_t size_without_cut;
    uint32_t size_without_collision; /* for the caller to set */
};

struct size_findings {
    uint32_t namedatalen;
    size_t truncated, accepted;
    size_t unlisted; /* those that are cut or refused, and are not among the audit's objects */
    struct conflicts collisions;
    struct ids harmless, refused;
    struct ids without_headroom;
};

struct audit audit_begin(const struct dataset *catalog, const uint8_t *filter_results,
                         struct encoding *encoding);

static inline enum filter_result filter_result_of(const struct audit *audit, uint32_t object)
{
    return audit->filter_results != NULL ? (enum filter_result)audit->filter_results[object]
                                         : REPORTED;
}

/* `from_sql` holds the collisions of a history at this size, or is NULL. */
struct size_findings audit_size(const struct audit *audit, uint32_t namedatalen,
                                const struct conflicts *from_sql);

/* Those of a history's that no filter hides. */
void add_reported_conflicts(struct conflicts *conflicts, const struct audit *audit,
                            const struct conflicts *more);
/* The names that fit, but would not with so many more bytes. */
void find_without_headroom(const struct audit *audit, struct size_findings *findings,
                           uint32_t headroom);

/* The names that fill a server of this size, and so may have been longer. The caller frees them. */
struct ids names_that_look_cut(const struct audit *audit, uint32_t namedatalen);

/* Which objects' findings someone wants to hear of. */

struct filters {
    struct words schemas, excluded_schemas; /* patterns, as for a shell */
    bool excludes_extensions;
    const struct dataset *accepted; /* or NULL */
    bool accepted_has_kinds;        /* each row is then one object, and not every one of its name */
};

/* A pattern of `schemas` that nothing matches, and so would give a false all-clear; or NULL. */
const char *unmatched_schema(const struct dataset *catalog, const struct filters *filters);

/* What a row of accepted findings calls the statement. It stays the same when lines move. */
static inline const char *unread_name(const struct remark *unread)
{
    return text("statement_%08x", unread->fingerprint);
}
void drop_accepted(struct remarks *unread, const struct dataset *accepted);

/* An enum filter_result for each object, lasting until exit; or NULL if nothing is set. */
const uint8_t *apply_filters(const struct dataset *catalog, const struct filters *filters);

/* New names for those that do not fit or are used twice. */

struct renaming {
    struct string_pool names;
    /* For each object, offsets in `names`; or 0 where the old name stays. */
    struct new_names {
        uint32_t schema, parent, name;
        bool has_moved; /* with a schema or a parent whose name was reserved or used twice */
    } * objects;
};

struct renaming suggest_names(const struct audit *audit, uint32_t namedatalen);

#endif
