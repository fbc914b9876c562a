/* What can be timed: configurations, studies and workloads. */
#ifndef COMPARE_WORKERS_CONFIGS_H
#define COMPARE_WORKERS_CONFIGS_H

#include "experiment/results.h"
#include "footprint/footprint.h"
#include "layout/namedatalen.h"
#include "recorder/trace/reader.h"
#include "support/system/home.h"
#include "support/system/text.h"

/* Configurations, parts and studies by name. A bad name ends the program with advice. */

struct config {
    const char *typed;
    const char *canonical; /* its parts in a fixed order, without the defaults */
    uint32_t namedatalen;
    struct words parts; /* in that order, with the defaults */
};

struct config parse_config(const char *typed);

static inline bool is_bounded(const struct config *config)
{
    return !words_have(&config->parts, "unbounded");
}

/* Its parts, defaults included, that can affect something with these axes. */
struct words parts_on_axes(const struct config *config, const struct words *used_axes);

struct words part_names(void);
struct settings read_part(const char *name);

struct study {
    const char *name, *question;
    struct words configs, workloads;
};

struct words study_names(void);
struct study read_study(const char *name);

/* A workload is a value: one of the workers' engines, and an input for it. */

struct workload {
    const char *label;
    const char *operation; /* what is counted as one */
    const char *engine;    /* see worker/workloads/engines.def */
    enum workload_kind kind;
    const char *axes; /* those that can affect it, with "size" for NAMEDATALEN */
    int input;        /* from share_dataset */

    /* Of recorded traffic. */
    struct recording recording;
    const struct backend *backend; /* for footprint_at; NULL if the trace has no census */
    int whole_input; /* the same, or with the hits between its windows if eviction needs them */
};

/* An open file, with no name, that holds the dataset for workers. */
int share_dataset(const struct dataset *dataset);

/* The workloads that we ship. A name that is not one of them ends the program with advice. */
struct words workload_names(void);
const char *workload_operation(const char *name);
bool workload_takes_catalog(const char *name);

/* `catalog` may be NULL for the built-in one. */
struct workload shipped_workload(const char *name, const struct dataset *catalog);

/* Frees the trace. */
struct workload recorded_workload(const char *label, struct trace *trace, bool is_for_eviction);

#endif
