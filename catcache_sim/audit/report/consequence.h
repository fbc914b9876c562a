/* A finding in SQL, in words. */
#ifndef AUDIT_REPORT_CONSEQUENCE_H
#define AUDIT_REPORT_CONSEQUENCE_H

#include "audit/conflicts.h"

/* One word, for programs. */
const char *effect_name(const struct consequence *consequence);

/* What happens at the later of the two places. The caller frees it. */
char *describe_consequence(const struct measured_names *names,
                           const struct consequence *consequence, const uint32_t *members);

#endif
