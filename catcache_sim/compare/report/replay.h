#ifndef COMPARE_REPORT_REPLAY_H
#define COMPARE_REPORT_REPLAY_H

#include "compare/workers/job.h"
#include "support/output/document.h"

struct replay_report {
    const char *trace;
    const char *config;
    struct worker_report worker;
    bool detailed; /* with table statistics */
};

void write_replay(FILE *file, enum format format, const struct replay_report *report);

#endif
