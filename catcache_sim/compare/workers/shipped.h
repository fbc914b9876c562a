/* The workloads that we ship. A name that is not one of them ends the program with advice. */
#ifndef COMPARE_WORKERS_SHIPPED_H
#define COMPARE_WORKERS_SHIPPED_H

#include "compare/workers/workload.h"

struct words workload_names(void);
const char *workload_operation(const char *name);
bool workload_takes_catalog(const char *name);

/* `catalog` may be NULL for the built-in one. */
struct workload shipped_workload(const char *name, const struct dataset *catalog);

#endif
