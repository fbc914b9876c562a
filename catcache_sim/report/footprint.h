#ifndef REPORT_FOOTPRINT_H
#define REPORT_FOOTPRINT_H

#include "footprint/footprint.h"
#include "report/formats/document.h"

struct footprint_report {
    const char *catalog;
    const struct footprint_model *model;
    const uint32_t *sizes;
    size_t size_count;
    uint32_t connections;
};

void write_footprint(FILE *file, enum format format, const struct footprint_report *report);

#endif
