/* A workload is a value: one of the workers' engines, and an input for it. */
#ifndef COMPARE_WORKERS_WORKLOAD_H
#define COMPARE_WORKERS_WORKLOAD_H

#include "experiment/results.h"
#include "footprint/footprint.h"

#define TABLE_AXES "table split_test compiler"
#define CATCACHE_AXES TABLE_AXES " size name_hash name_storage eviction"

struct workload {
    const char *label;
    const char *operation; /* what is counted as one */
    const char *engine;    /* see worker/workloads/engines.def */
    enum workload_kind kind;
    const char *axes; /* those that can affect it, with "size" for NAMEDATALEN */
    int input;        /* from share_dataset */

    /* Of recorded traffic. */
    struct recording recording;
    const struct backend *backend; /* the median one; NULL if its trace has no census */
};

/* An open file, with no name, that holds the dataset for workers. */
int share_dataset(const struct dataset *dataset);

#endif
