/* Says how an input was read. */
#ifndef CATALOG_DESCRIBE_READING_H
#define CATALOG_DESCRIBE_READING_H

#include "catalog/reading.h"

const char *describe_reading(const struct reading *reading);

static inline bool has_passed_over_text(const struct reading *reading)
{
    return reading->title_lines + reading->ignored_columns.count + reading->doubts.count > 0;
}

#endif
