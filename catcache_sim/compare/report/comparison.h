/* A comparison's report, in any format. */
#ifndef COMPARE_REPORT_COMPARISON_H
#define COMPARE_REPORT_COMPARISON_H

#include "compare/experiment/results.h"
#include "support/output/document.h"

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

#endif
