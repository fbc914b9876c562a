#ifndef REPORT_AUDIT_H
#define REPORT_AUDIT_H

#include "audit/suggest.h"
#include "report/formats/document.h"

/* One encoding's part of a report. */
struct audited {
    struct audit audit;
    struct size_findings *sizes;
    struct ids look_cut;
};

struct audit_report {
    const char *catalog;
    bool is_live;
    uint32_t source_namedatalen; /* of the server that the names came from, or may have */
    struct audited *encodings;
    size_t encoding_count, size_count;
    size_t longest_list; /* what a document shows of each list */
};

void write_audit_document(FILE *file, enum format format, const struct audit_report *report);
void write_audit_json(FILE *file, const struct audit_report *report);

/* A catalog file of the objects that change, or of all, with their old names in extra columns. */
void write_rename_map(FILE *file, const struct audit *audit, const struct renaming *renaming,
                      bool all);

#endif
