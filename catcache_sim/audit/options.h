/* The audit's command line, read once and checked. Nothing else in the audit looks at it. */
#ifndef AUDIT_OPTIONS_H
#define AUDIT_OPTIONS_H

#include "audit/findings.h"
#include "support/options/arguments.h"

struct audit_options {
    struct catalog_request catalog;
    uint32_t sizes[MAX_SIZES];
    size_t size_count;
    bool has_own_sizes;     /* and not the five standard ones */
    struct words encodings; /* none for the input's own */
    struct audit_gates gates;
    struct filters filters;    /* without the accepted findings, which have yet to be loaded */
    const char *accepted_path; /* or NULL */

    bool suggests;  /* new names, in place of a report */
    bool shows_all; /* of each list; or with `suggests`, the unchanged names too */
    enum format format;
    const char *output_path; /* or NULL */
};

/* Bad usage ends the program with a message. */
struct audit_options audit_options_read(const struct arguments *arguments);

#endif
