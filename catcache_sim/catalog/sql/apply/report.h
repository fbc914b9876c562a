/* What a run of a history showed. Its text lasts as long as the server that it came from. */
#ifndef CATALOG_SQL_APPLY_REPORT_H
#define CATALOG_SQL_APPLY_REPORT_H

#include "catalog/sql/apply/effect.h"
#include "catalog/sql/parse/history.h"

struct named_object {
    enum object_kind kind;
    const char *schema, *parent, *name, *arguments;
    struct place place;
    bool is_made_up;
};

/* Two names reach one object, or a name misses its object. */
struct finding {
    struct named_object earlier, later;
    const char *stored;
    enum effect effect;
    bool is_duplicate;   /* one spelling twice, which fails at any size */
    bool is_same_object; /* written out under the name that was made up for it */
    const char *doubt;   /* something unseen that it rests on, to follow "because of"; or NULL */
    bool is_miss;        /* `later` reaches nothing, and was likely meant for `earlier` */
    bool is_defined_otherwise; /* under one spelling, which a tool may have cut from two */
};

/* Start from zeros, and free `memory`. */
struct run_report {
    struct region memory;
    struct finding *findings;
    size_t finding_count;
    struct remarks failures; /* statements that fail, each with its error's name */
    struct remarks unsure;   /* in words */
    struct named_object *declarations;
    size_t declaration_count;
    size_t longest_name;        /* that was met, in bytes */
    bool has_collision;         /* a finding that is no duplicate */
    bool has_other_search_path; /* that may have been in force, and was not followed */
};

#endif
