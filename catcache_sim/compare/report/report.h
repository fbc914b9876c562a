/* A comparison's report, in any format. */
#ifndef COMPARE_REPORT_REPORT_H
#define COMPARE_REPORT_REPORT_H

#include "compare/experiment/measures.h"
#include "compare/experiment/results.h"
#include "support/output/document.h"

/* A comparison's report, in any format. */

/* `detailed` adds resources and table statistics to the text; other formats always have them. */
void write_comparison(FILE *file, enum format format, const struct results *results, bool detailed);

/* The answer in a few sentences. */
const char *comparison_answer(const struct results *results);

/* What a candidate adds to an event of recorded traffic, and an estimate of that in a backend. */
double added_ns(const struct results *results, size_t workload, size_t arm);
double added_bytes(const struct results *results, size_t workload, size_t arm);
const char *backend_share_text(const struct results *results, size_t workload, size_t arm);

/* The first screen, after the answer: what each candidate adds, and what it is made of. */
void add_summary(struct document *document, const struct results *results);
void add_part_descriptions(struct document *document, const struct results *results);

bool varies_in_size(const struct results *results);

/* SVG elements, which bring their own style. */
void plot_sizes(FILE *file, const struct results *results);
void plot_workloads(FILE *file, const struct results *results, size_t first, size_t count);

/* Measures in words. What was not measured shows as a dash. */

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
