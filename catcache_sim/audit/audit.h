/* Which of a catalog's names a server would cut, refuse or confuse. */
#ifndef AUDIT_AUDIT_H
#define AUDIT_AUDIT_H

#include "audit/clashes.h"

/* What holds at every size, for one catalog in one encoding. */
struct audit {
    struct measured_names names;
    size_t objects; /* that are listed, and pass the filters */
    struct clashes duplicates;
    /* Either may be larger than a server can be. */
    uint32_t size_without_cut;
    uint32_t size_without_collision; /* for the caller to set, from the function of that name */
};

struct size_findings {
    uint32_t namedatalen;
    size_t truncated, accepted;
    struct clashes collisions;
    struct ids harmless, refused;
};

struct audit audit_begin(const struct dataset *catalog, const uint8_t *standings,
                         struct encoding *encoding);
void audit_free(struct audit *audit);

uint32_t size_without_collision(const struct audit *audit);

struct size_findings audit_size(const struct audit *audit, uint32_t namedatalen);
void size_findings_free(struct size_findings *findings);

/* The names that fill a server of this size, and so may have been longer. The caller frees them. */
struct ids names_that_look_cut(const struct audit *audit, uint32_t namedatalen);

#endif
