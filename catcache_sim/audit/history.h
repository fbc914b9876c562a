/*
 * Audits SQL, by running it on a model of a server at each size. It changes neither the history nor
 * the catalog that it is given, and its answer refers to no server.
 */
#ifndef AUDIT_HISTORY_H
#define AUDIT_HISTORY_H

#include "catalog/conflicts.h"
#include "catalog/sql/apply/effect.h"
#include "catalog/sql/parse/history.h"

struct history_request {
    const struct history *history;
    const struct dataset *catalog; /* what is there before the history begins */
    struct encoding *const *encodings;
    size_t encoding_count;
    const uint32_t *sizes;
    size_t size_count;
    size_t main_size;           /* its place among them */
    bool judges_main_size_only; /* so that only its conflicts set `is_in_conflict` */
    bool seeks_size_without_collision;
    /* Makes mere references of all names but those that a server ends with, which can be renamed.
     */
    bool keeps_only_what_remains;
};

/* What a statement does about a conflict, whose two members are the earlier and the later. */
struct consequence {
    const char *stored;
    const char *doubt; /* something unseen that it rests on, to follow "because of"; or NULL */
    enum effect effect;
    bool is_miss, is_made_up[2];
    bool is_defined_otherwise; /* under the same name */
};

static inline bool consequence_is_sure(const struct consequence *consequence)
{
    return consequence->doubt == NULL && consequence->effect != EFFECT_POSSIBLE &&
           consequence->effect != EFFECT_NO_SUFFIX;
}

/* What one run showed. */
struct history_findings {
    struct conflicts collisions, duplicates;
    struct remarks failures; /* statements that fail, whatever the cause */
    struct remarks unsure;
};

/* The runs in one encoding. */
struct history_runs {
    struct history_findings *by_size;
    /* 0 unless it was sought. A larger size may have collisions again, if SQL counts on a cut. */
    uint32_t size_without_collision;
    bool works_at_default_size; /* set with that */
};

struct history_audit {
    /* The request's objects, and then the names in the SQL. Conflicts have these as members. */
    struct dataset catalog;
    struct history_runs *by_encoding;
};

/* The result lasts until exit. */
const struct history_audit *audit_history(const struct history_request *request);

#endif
