#ifndef COMPARE_REPORT_RUN_H
#define COMPARE_REPORT_RUN_H

#include "compare/experiment/measures.h"
#include "compare/workers/configs.h"
#include "support/output/document.h"

struct measurement {
    const char *workload;
    struct sample sample;
    struct counters counters;
};

struct run_report {
    const struct config *config;
    const struct measurement *measurements;
    size_t count;
    bool detailed; /* with resources and table statistics */
};

void write_run(FILE *file, enum format format, const struct run_report *report);

#endif
