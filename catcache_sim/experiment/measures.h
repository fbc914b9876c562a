/* What a sampler can measure. Only time is required: any other measure may be NOT_MEASURED. */
#ifndef EXPERIMENT_MEASURES_H
#define EXPERIMENT_MEASURES_H

#include "experiment/profile.h"
#include "layout/activities.h"
#include "support/fail.h"
#include "support/output/json.h"

#include <jansson.h>
#include <math.h>
#include <stdint.h>

#define NOT_MEASURED NAN

static inline bool is_measured(double value)
{
    return !isnan(value);
}

/* One arm on one workload in one round. */
struct sample {
    double ns_per_op;
    double user_seconds, system_seconds; /* of the whole process, loading included */
    double peak_bytes;
    double wall_ns_per_op;   /* of a server, whose ns_per_op is CPU time */
    double system_ns_per_op; /* the part of that CPU time which was in the kernel */
    double page_faults_per_op;
    double operator_ns; /* beside recorded traffic: of one search of the operator cache */
    uint64_t checksum;  /* of the work's results; 0 from a sampler that has none */
    size_t position;    /* in its round's shuffled order */
};

/* What does not depend on timing. */
struct counters {
    const char
        *depends_on; /* the arm's size and parts that the workload can feel; NULL if unknown */
    double cache_bytes;
    double catalog_bytes; /* of a server, on disk */
    double merged_names;
    double searches, misses;
    double misses_per_op;     /* of a recording, over the whole of it */
    double other_cache_bytes; /* of a recorded backend at this size, as footprint has them */
    double instructions_per_op;
    struct profile profile; /* of a server, with --instructions; or empty */
    /* As in simplehash.h's statistics. A size of 0 is a table that does not show its buckets. */
    struct {
        double size, members;
        double total_chain, max_chain;
        double total_collisions, max_collisions;
    } table;
};

/* What the traces of a recording say of their backends. */
struct recording {
    double events, backends;
    double backend_ns_per_op;                   /* their whole CPU time, at this machine's pace */
    double statements_per_op, operators_per_op; /* that were parsed */
    double activities_per_op[ACTIVITY_COUNT];
};

static inline bool has_activities(const struct recording *recording)
{
    for (enum activity activity = 0; activity < ACTIVITY_COUNT; activity++)
        if (!is_measured(recording->activities_per_op[activity]))
            return false;
    return true;
}

struct sample empty_sample(void);
struct counters empty_counters(void);

/* NOT_MEASURED if either is, or if the whole is 0. */
static inline double share_of(double part, double whole)
{
    return whole > 0 ? part / whole : NOT_MEASURED;
}

static inline double hit_rate(const struct counters *counters)
{
    return share_of(counters->searches - counters->misses, counters->searches);
}

/* Of each measure, over samples that lie `stride` apart. */
struct sample median_of_samples(const struct sample *first, size_t count, size_t stride);

/* The measures alone, into an open object; not a sample's checksum and position. */
void put_sample(struct json *json, const struct sample *sample);
void put_counters(struct json *json, const struct counters *counters);
void put_recording(struct json *json, const struct recording *recording);

/* False if a measure is there but is no plausible number. */
bool sample_from_json(struct sample *sample, const json_t *json);
bool recording_from_json(struct recording *recording, const json_t *json);
bool counters_from_json(struct counters *counters, const json_t *json);

#endif
