/*
 * The files configs/NAME.part. This is their only reader: make is told what was read here, so a
 * part cannot mean one thing in a report and another in a build.
 */
#ifndef COMPARE_WORKERS_PARTS_H
#define COMPARE_WORKERS_PARTS_H

#include "support/system/text.h"

/* In the order of a configuration's name. */
enum axis {
    AXIS_TABLE,
    AXIS_SPLIT_TEST,
    AXIS_SMGR_HASH,
    AXIS_NAME_HASH,
    AXIS_NAME_STORAGE,
    AXIS_OPERATOR_HASH,
    AXIS_EVICTION,
    AXIS_COMPILER,
    AXIS_COUNT
};

const char *axis_name(enum axis axis);

struct part {
    const char *name, *path, *description;
    enum axis axis;
    bool is_default;
    const char *needs, *source, *flags; /* each empty if the file has none */
};

/* These end the program if any part's file is wrong, or if there is no such part. */
struct words part_names(void);
const struct part *part_named(const char *name);

/* NULL if the axis has no default. */
const struct part *default_part(enum axis axis);

/* A macro reaches only the model, which asks for it. Any other flag reaches the library too. */
bool part_changes_all_code(const struct part *part);

/* All parts, as assignments for catcache_sim/worker.mk. */
struct words parts_for_make(void);

/* The names of the files in configs/ that end so, without that ending. */
struct words config_file_names(const char *extension);

#endif
