/* The files of input/data, built into the driver so that it runs from anywhere. */
#ifndef INPUT_BUNDLED_H
#define INPUT_BUNDLED_H

#include "input/source.h"

enum bundled {
    BUNDLED_NOTHING,
    BUNDLED_CATALOG,
    BUNDLED_PGBENCH,
    BUNDLED_PGBENCH_INIT,
    BUNDLED_EXPORT_QUERY
};

/* Its bytes are followed by a zero. */
struct source bundled_source(enum bundled which);

#endif
