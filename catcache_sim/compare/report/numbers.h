/* Measures in words. What was not measured shows as a dash. */
#ifndef COMPARE_REPORT_NUMBERS_H
#define COMPARE_REPORT_NUMBERS_H

#include "compare/experiment/measures.h"

/* Three digits that matter. */
const char *nanoseconds(double ns);

/* The same with a unit, from ns to s. */
const char *duration_text(double ns);

const char *ratio_text(double ratio);
const char *decimal_text(double value, int decimals);
const char *percent_text(double share);
const char *bytes_text(double bytes);

/* With a sign. */
const char *added_bytes_text(double bytes);

/* The statistics line of simplehash.h. */
const char *shape_line(const struct counters *counters);

#endif
