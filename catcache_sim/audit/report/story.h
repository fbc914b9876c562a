/* A finding in SQL, in words. */
#ifndef AUDIT_REPORT_STORY_H
#define AUDIT_REPORT_STORY_H

#include "audit/clashes.h"

/* One word, for programs. */
const char *effect_name(const struct story *story);

/* What happens at the later of the two places. The caller frees it. */
char *tell_story(const struct measured_names *names, const struct story *story,
                 const uint32_t *members);

#endif
