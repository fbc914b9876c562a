/* Everything that a comparison measured. Every report is derived from this alone. */
#ifndef EXPERIMENT_RESULTS_H
#define EXPERIMENT_RESULTS_H

#include "experiment/measures.h"
#include "experiment/statistics.h"
#include "support/system/text.h"

#define MOST_CACHE_LIMIT (UINT64_C(1) << 40)

enum {
    MAX_ROUNDS = 10000,
    FEWEST_ARMS = 3, /* the baseline, a candidate and the control */
    MAX_ARMS = 65,
    MAX_WORKLOADS = 64
};

/* The first arm is the baseline. The last, the control, repeats the baseline of the run. */
struct arm {
    const char *label;
    /* Empty, or 0, if the sampler does not know. */
    const char *built_as;
    const char *flags;
    const char *compiled_with; /* of a server: its optimisation and assertions */
    const char *binary;        /* a hash of a server that is not linked anew */
    uint32_t namedatalen;
    struct words parts, part_descriptions; /* those that some workload uses, defaults included */
    double activity_ns[ACTIVITY_COUNT]; /* of one each; timed only to compare sizes on recordings */
};

static inline bool has_timed_activities(const struct arm *arm)
{
    return arm->activity_ns[0] > 0;
}

enum workload_kind {
    WORKLOAD_UNSTATED,
    WORKLOAD_RECORDED, /* a real backend's traffic */
    WORKLOAD_STRESS,   /* made up, to lean on one structure */
    WORKLOAD_SERVER,   /* run on a real server, not in the model */
    WORKLOAD_KIND_COUNT
};

extern const char *const workload_kind_names[WORKLOAD_KIND_COUNT];

struct timed_workload {
    const char *name, *operation;
    enum workload_kind kind;
    struct recording recording; /* if that is its kind */
    uint64_t operations;        /* in a turn */
    uint32_t turns;             /* of each arm in a round */
    uint32_t repeats; /* so many turns in a row do the very same work; it divides their number */
    uint32_t layouts; /* of each arm in a round; 0 if not known */
};

struct results {
    const char *study, *question; /* empty without a study */
    const char *date, *version, *cpu, *compiler, *path, *catalog;
    const char *fixed_layout_reason; /* empty if each sample had a layout of its own */
    uint32_t seed, scale, partitions, batches;
    uint64_t cache_limit;         /* of the arms that evict; 0 if none does */
    double margin, injected;      /* 0.02 is 2% */
    double yardstick_ns, seconds; /* of this machine, and of the rounds; 0 if not known */
    size_t arm_count, workload_count, rounds, planned_rounds;
    size_t controlled_arm; /* which the control repeats: 0, until another becomes the baseline */

    struct arm *arms;
    struct timed_workload *workloads;
    struct counters *counters;
    struct sample *samples;
    uint32_t *data_seeds, *layout_seeds; /* by round; by round and arm */
};

/* Allocates the arrays, given the arms' and workloads' counts, with room for this many rounds. */
void results_allocate(struct results *results, size_t rounds);

static inline struct counters *counters_at(const struct results *results, size_t workload,
                                           size_t arm)
{
    return &results->counters[workload * results->arm_count + arm];
}

static inline struct sample *sample_at(const struct results *results, size_t round, size_t workload,
                                       size_t arm)
{
    return &results
                ->samples[(round * results->workload_count + workload) * results->arm_count + arm];
}

static inline bool is_control(const struct results *results, size_t arm)
{
    return arm + 1 == results->arm_count;
}

static inline bool is_candidate(const struct results *results, size_t arm)
{
    return arm > 0 && !is_control(results, arm);
}

/* What the arm's ratio is to. */
static inline size_t reference_arm(const struct results *results, size_t arm)
{
    return is_control(results, arm) ? results->controlled_arm : 0;
}

static inline const char *arm_label(const struct results *results, size_t arm)
{
    return is_control(results, arm) ? "control" : results->arms[arm].label;
}

static inline size_t comparison_count(const struct results *results)
{
    return (results->arm_count - 1) * results->workload_count;
}

bool results_have_workloads(const struct results *results, enum workload_kind kind);

/* False too if some arm's size is not known. */
bool varies_in_size(const struct results *results);

/* The candidate differs from the baseline only in parts that this workload never reaches. */
bool arm_is_unaffected(const struct results *results, size_t workload, size_t arm);

/* Moves a candidate to the front. */
void results_make_baseline(struct results *results, size_t arm);

/* Each measure's median over the rounds. */
struct sample median_sample(const struct results *results, size_t workload, size_t arm);

/* The baseline's time times the arm's ratio, so that the two never seem to disagree. */
double typical_ns_per_op(const struct results *results, size_t workload, size_t arm);

/* These are against the baseline. */
double round_ratio(const struct results *results, size_t round, size_t workload, size_t arm);
double memory_ratio(const struct results *results, size_t workload, size_t arm);
double added_misses(const struct results *results, size_t workload, size_t arm); /* an operation */
double layout_doubt(const struct results *results, size_t workload, size_t arm); /* 0.03 is 3% */
struct estimate estimate_arm(const struct results *results, size_t workload, size_t arm);

/* From a model's times on recorded traffic, to an estimate of the backend's. */

enum cost {
    COST_OPERATOR_CACHE,
    COST_CATALOG_CACHE,
    COST_DESCRIPTORS,
    COST_CATALOG_ROWS,
    COST_START,
    COST_MISSES,
    COST_ELSEWHERE, /* the only one that is fitted */
    COST_COUNT
};

/* In percent of the baseline's CPU time. */
struct backend_estimate {
    const char *why_none; /* NULL if there is one; otherwise the figures are NOT_MEASURED */
    double percent, low, high;
    double costs[COST_COUNT];
};

struct backend_estimate estimate_backend(const struct results *results, size_t workload,
                                         size_t arm);

/* What one costs a real backend, on a machine with this yardstick. */
double miss_ns(double yardstick_ns);

/* For each operation, the price of the misses that a limit adds. No measured time has it. */
double added_miss_ns(const struct results *results, size_t workload, size_t arm);

void put_results(struct json *json, const struct results *results);

/* `file` is for messages. */
struct results results_from_json(const json_t *json, const char *file);

#endif
