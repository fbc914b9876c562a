#ifndef FOOTPRINT_REPORT_H
#define FOOTPRINT_REPORT_H

#include "footprint/footprint.h"
#include "support/output/document.h"

struct footprint_report {
    const struct backend *backend; /* of several recorded ones, the median */
    const struct backend *largest; /* NULL unless there are several */
    size_t backend_count;
    const struct inventory *own; /* NULL for traces */
    const struct inventory *builtin;
    const uint32_t *sizes;
    size_t size_count;
    uint32_t connections;
};

void write_footprint_json(FILE *file, const struct footprint_report *report);
void write_footprint(FILE *file, enum format format, const struct footprint_report *report);

#endif
