/* The forms in which an audit's findings, or the new names that it suggests, are written. */
#ifndef AUDIT_REPORT_REPORT_H
#define AUDIT_REPORT_REPORT_H

#include "audit/findings.h"
#include "audit/suggest.h"
#include "support/output/document.h"

#include <stdio.h>

/* Whether anything would break, or a stricter gate fails. A mere cut breaks nothing. */
bool audit_fails(const struct audit_findings *findings);

/* For one encoding. The first sentence of the first one also explains the exit status. */
const char *audit_answer(const struct audit_findings *findings,
                         const struct encoding_findings *found);

/* One line that says passed or failed, and why. */
const char *audit_verdict(const struct audit_findings *findings);

/* Each list is shortened to `longest_list` entries. SIZE_MAX shows everything. */
void audit_write_document(FILE *file, enum format format, const struct audit_findings *findings,
                          size_t longest_list);
void audit_write_json(FILE *file, const struct audit_findings *findings);

/* A catalog of the objects in any finding, which --accept takes. */
void audit_write_csv(FILE *file, const struct audit_findings *findings);

/* Those of PostgreSQL whose made-up names the model gives. */
#define MODELLED_VERSIONS "15 to 17"

/* A conflict in SQL. One that is not sure rests on something that the audit has not seen. */

#define DEFINED_OTHERWISE                                                                          \
    "The two definitions differ, so a tool may have cut two names to this one."
#define UNSURE_BECAUSE "The audit is unsure because of"

/* What it leads to: as one word for programs, and as a sentence. */
const char *consequence_word(const struct consequence *consequence);
const char *consequence_outcome(const struct consequence *consequence);

/* A few words, without the names. */
const char *consequence_headline(const struct measured_names *names,
                                 const struct consequence *consequence, const uint32_t *members);

/* All that happens at the later of its two places, in sentences. The caller frees them. */
char *consequence_describe(const struct measured_names *names,
                           const struct consequence *consequence, const uint32_t *members);

/* A catalog file of the objects that change, or of all, with their old names in extra columns. */
void renaming_write_map(FILE *file, const struct renaming *renaming, bool all);

/* Statements for a database that has the objects under their old names. */
void renaming_write_sql(FILE *file, const struct renaming *renaming);

#endif
