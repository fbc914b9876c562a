/* The forms in which an audit, or the new names that it suggests, is written. */
#ifndef AUDIT_REPORT_REPORT_H
#define AUDIT_REPORT_REPORT_H

#include "audit/findings.h"
#include "catalog/conflicts.h"
#include "catalog/reading.h"
#include "catalog/sql/parse/history.h"
#include "support/output/document.h"

#include <stdio.h>

/* One encoding's part of a report. */
struct audited {
    struct audit audit;
    struct size_findings *sizes;
    struct ids look_cut;
    struct remarks *failures; /* of a history's statements, by size; or NULL */
    struct remarks unsure;    /* at the foremost size */
};

struct audit_report {
    const char *catalog;
    const struct reading *readings;
    size_t reading_count;
    bool is_live;
    uint32_t source_namedatalen; /* of the server that the names came from, or may have */
    struct audited *encodings;
    size_t encoding_count, size_count;
    size_t foremost;     /* among the sizes: the default if it is there, since people run that */
    size_t longest_list; /* what a document shows of each list */

    const struct history *history; /* NULL without SQL */
    bool judges_one_size;          /* the others are only for comparison */
    bool shows_one_size;           /* and there are no others */
    bool fails_on_cut, fails_on_unread;
    uint32_t headroom;
};

/* Whether anything would break, or a stricter gate fails. A mere cut breaks nothing. */
bool audit_fails(const struct audit_report *report);

bool understood_nothing(const struct audit_report *report);

/* For one encoding. The first sentence of the first one also explains the exit status. */
const char *audit_answer(const struct audit_report *report, const struct audited *audited);

static inline size_t unread_count(const struct audit_report *report)
{
    return report->history != NULL ? report->history->unread.count : 0;
}

void write_audit_document(FILE *file, enum format format, const struct audit_report *report);
void write_audit_json(FILE *file, const struct audit_report *report);

/* A catalog of the objects in any finding, which --accept takes. */
void write_audit_csv(FILE *file, const struct audit_report *report);

/* A finding in SQL, in words. */

/* One word, for programs. */
const char *effect_name(const struct consequence *consequence);

/* What happens at the later of the two places. The caller frees it. */
char *describe_consequence(const struct measured_names *names,
                           const struct consequence *consequence, const uint32_t *members);

/* A catalog file of the objects that change, or of all, with their old names in extra columns. */
void write_rename_map(FILE *file, const struct audit *audit, const struct renaming *renaming,
                      bool all);

/* Statements for a database that has the objects under their old names. */
void write_rename_sql(FILE *file, const struct audit *audit, const struct renaming *renaming);

#endif
