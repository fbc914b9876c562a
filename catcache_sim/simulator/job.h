/* One run of one worker. */
#ifndef SIMULATOR_JOB_H
#define SIMULATOR_JOB_H

#include "input/dataset.h"
#include "model/table_shape.h"
#include "simulator/configs.h"
#include "support/system/process.h"

struct sample {
    double ns_per_op;
    double user_seconds, system_seconds; /* of the whole process, loading included */
    uint64_t peak_bytes, checksum;
    size_t position; /* in its round's shuffled order */
};

/* What does not depend on timing. */
struct counters {
    uint64_t cache_bytes, merged_names, searches, misses;
    struct table_shape shape;
    double instructions; /* per operation; 0 if they were not counted */
};

struct job {
    const struct config *config;
    const char *executable; /* NULL for the worker as it was built */
    const char *workload;
    int input;
    uint32_t seed, layout_seed, scale, partitions;
    uint64_t operations, extra_operations, batches;
    double timeout;
};

/* An open file, with no name, that holds the dataset for workers. */
int share_dataset(const struct dataset *dataset);

/* `catalog` may be NULL for the built-in one. */
int workload_input(const struct workload_info *workload, const struct dataset *catalog);

/* Returns false at an interrupt. Any other failure ends the program, naming the job. */
bool run_worker(const struct job *job, struct process *worker);

/* The values of the worker's lines with this name; and the first of them, which must exist. */
struct words worker_lines(const struct process *worker, const char *name);
const char *worker_text(const struct process *worker, const char *name);
uint64_t worker_count(const struct process *worker, const char *name);

struct sample sample_from(const struct process *worker);
struct counters counters_from(const struct process *worker);

/* Operations per batch such that the slowest of these jobs takes about `seconds`. */
uint64_t pilot_operations(const struct job *jobs, size_t count, double seconds);

void require_valgrind(void);

/* Per operation, under valgrind. 0 at an interrupt. */
double count_instructions(struct job job);

#endif
