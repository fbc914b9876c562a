/* A comparison's report, in any format. */
#ifndef EXPERIMENT_REPORT_REPORT_H
#define EXPERIMENT_REPORT_REPORT_H

#include "experiment/measures.h"
#include "experiment/results.h"
#include "support/output/document.h"

/* `detailed` adds resources and table statistics to the text; other formats always have them. */
void write_comparison(FILE *file, enum format format, const struct results *results, bool detailed);

/* The answer in a few sentences. */
const char *comparison_answer(const struct results *results);

struct pairing {
    size_t workload, arm; /* arm 0 if there is none */
};

/* With the backend's other caches, where a recording tells of them. */
double added_cache_bytes(const struct results *results, size_t workload, size_t arm);

/* For results with recorded traffic: the tables that they open with. */
void report_add_estimates(struct document *document, const struct results *results);

/* The causes of the largest estimate, and why any is missing. */
struct words describe_estimates(const struct results *results);

/* A sentence for each reason, with the arms that it holds for. */
struct words why_no_estimates(const struct results *results, size_t workload);

void report_add_answer(struct document *document, const struct results *results);

enum tone verdict_tone(enum verdict verdict);

/* Three cells of a grid: the ratio, its interval and the verdict. */
void report_add_verdict_cells(struct document *document, const struct results *results,
                              size_t workload, size_t arm);

/* Two: the percentage and its range. */
void report_add_backend_cells(struct document *document, struct backend_estimate estimate);

/* What the arms are made of: servers, or parts. `detailed` adds the parts that all share. */
void report_add_arms(struct document *document, const struct results *results, bool detailed);

/* For each candidate that was profiled, the functions in which it differs most. */
void report_add_functions(struct document *document, const struct results *results,
                          size_t workload);

/* SVG elements, which bring their own style. */
void plot_sizes(FILE *file, const struct results *results);
void plot_workloads(FILE *file, const struct results *results, size_t first, size_t count);

struct limit_trial {
    double bytes, added_misses;
};

void plot_limits(FILE *file, const struct limit_trial *sorted, size_t count);

/* Measures in words. What was not measured shows as a dash. */

/* Three digits that matter. */
const char *nanoseconds_text(double ns);

/* The same with a unit, from ns to s. */
const char *duration_text(double ns);

const char *ratio_text(double ratio);
const char *decimal_text(double value, int decimals);
const char *percent_text(double share);
const char *bytes_text(double bytes);

/* With a sign. */
const char *added_bytes_text(double bytes);
const char *added_percent_text(double percent);

/* The statistics line of simplehash.h. */
const char *shape_line(const struct counters *counters);

#endif
