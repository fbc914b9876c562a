/*
 * What an audit found: which names a server would cut, refuse or confuse. It joins the conflicts
 * among listed objects (catalog/conflicts.h) with those in SQL (history.h), and leaves out what the
 * filters hide. The verdict and every report are made from this alone.
 */
#ifndef AUDIT_FINDINGS_H
#define AUDIT_FINDINGS_H

#include "audit/filters.h"
#include "audit/history.h"
#include "catalog/conflicts.h"
#include "catalog/load/load.h"

/* What fails an audit, besides collisions, duplicates and refused names. */
struct audit_gates {
    bool fails_on_cut, fails_on_unread;
    uint32_t headroom; /* bytes that each name must leave unused */
};

static inline bool gates_fail_on_cut(const struct audit_gates *gates)
{
    return gates->fails_on_cut || gates->headroom > 0;
}

/* What is to be audited, and by what it is judged. */
struct audit_plan {
    const uint32_t *sizes;
    size_t size_count;
    size_t main_size; /* its place among them: that of the user's server, if it is there */
    bool judges_main_size_only; /* the others are there for comparison */
    bool is_brief;              /* there are no others, and no better size is sought */
    struct encoding *const *encodings;
    size_t encoding_count;
    struct audit_gates gates;
};

/* Its lists hold the numbers of objects. */
struct size_findings {
    uint32_t namedatalen;
    size_t cut, accepted;
    size_t uncounted; /* names that are cut or refused, and are not among the `objects` */
    struct conflicts collisions;
    struct ids cut_without_collision, refused, without_headroom;
    struct remarks failures; /* of statements */
};

struct encoding_findings {
    struct measured_names names;
    size_t objects; /* how many are listed or declared, and pass the filters */
    struct conflicts duplicates;
    uint32_t size_without_cut,
        size_without_collision;  /* either may be more than a server can have */
    bool works_at_default_size;  /* known only of SQL */
    struct size_findings *sizes; /* in the plan's order */
    struct ids look_cut;   /* they fill the server that they came from, so may have been longer */
    struct remarks unsure; /* at the main size */
};

struct audit_findings {
    struct audit_plan plan;
    struct encoding_findings *encodings; /* in the plan's order */

    const char *input_name;
    const struct reading *readings;
    size_t reading_count;
    bool is_live;
    uint32_t source_namedatalen; /* of the server that the names came from, or may have */

    bool has_accepted; /* findings, which are left out */
    bool has_sql, understood_nothing;
    const char *order; /* of migrations; or NULL */
    struct remarks unread, skipped;
};

/* The input's objects, and with SQL the names in that. `sql` is NULL without any. */
static inline const struct dataset *audited_catalog(const struct catalog_input *input,
                                                    const struct history_audit *sql)
{
    return sql != NULL ? &sql->catalog : &input->catalog;
}

/* The result lasts until exit. It knows objects by their numbers in the audited catalog, which must
 * too. */
const struct audit_findings *findings_gather(const struct audit_plan *plan,
                                             const struct catalog_input *input,
                                             const struct history_audit *sql,
                                             const struct filters *filters);

#endif
