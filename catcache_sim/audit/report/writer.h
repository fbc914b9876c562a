/* What the parts of an audit's document share: document.c, and log.c for the findings in SQL. */
#ifndef AUDIT_REPORT_WRITER_H
#define AUDIT_REPORT_WRITER_H

#include "audit/report/report.h"

struct writer {
    struct document document;
    const struct audit_findings *findings;
    size_t longest_list;                /* SIZE_MAX also keeps lists from being folded */
    const struct measured_names *names; /* of the encoding that is being written */
};

/* How many of a list are shown, and the line for the rest. */
size_t writer_shown_of(const struct writer *writer, size_t count);
void writer_add_remainder(struct writer *writer, enum block block, size_t count);

enum {
    WHERE_SIZE = 4200
};

/* A live database has no lines, so there it is the object's parent or schema. */
const char *writer_where_is(const struct writer *writer, const struct catalog_object *object,
                            char where[WHERE_SIZE]);

/* These write in the form that editors and CI know from compilers. */

void log_add_conflict(struct writer *writer, const struct consequence *consequence,
                      const uint32_t *members);

/* Names that are refused, or that fail a gate. */
void log_add_bad_names(struct writer *writer, const struct ids *ids, uint32_t namedatalen);

void log_add_cut_names(struct writer *writer, const struct ids *ids, uint32_t namedatalen);

/* All that the audit could not follow, or passed over. */
void log_add_remarks(struct writer *writer);

#endif
