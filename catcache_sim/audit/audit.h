/* Which of a catalog's names a server would cut, refuse or confuse. */
#ifndef AUDIT_AUDIT_H
#define AUDIT_AUDIT_H

#include "audit/conflicts.h"

/* What holds at every size, for one catalog in one encoding. */
struct audit {
    struct measured_names names;
    size_t objects; /* that are listed, and pass the filters */
    struct conflicts duplicates;
    /* Either may be larger than a server can be. */
    uint32_t size_without_cut;
    uint32_t size_without_collision; /* for the caller to set, from the function of that name */
};

struct size_findings {
    uint32_t namedatalen;
    size_t truncated, accepted;
    struct conflicts collisions;
    struct ids harmless, refused;
    struct ids without_headroom;
};

struct audit audit_begin(const struct dataset *catalog, const uint8_t *filter_results,
                         struct encoding *encoding);
void audit_free(struct audit *audit);

uint32_t size_without_collision(const struct audit *audit);

/* `from_sql` holds the collisions of a history at this size, or is NULL. */
struct size_findings audit_size(const struct audit *audit, uint32_t namedatalen,
                                const struct conflicts *from_sql);

/* Those of a history's that no filter hides. */
void add_reported_conflicts(struct conflicts *conflicts, const struct measured_names *names,
                            const struct conflicts *more);
/* The names that fit, but would not with so many more bytes. */
void find_without_headroom(const struct audit *audit, struct size_findings *findings,
                           uint32_t headroom);
void size_findings_free(struct size_findings *findings);

/* The names that fill a server of this size, and so may have been longer. The caller frees them. */
struct ids names_that_look_cut(const struct audit *audit, uint32_t namedatalen);

#endif
