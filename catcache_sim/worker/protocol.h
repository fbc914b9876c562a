/*
 * How the driver and a worker talk. Both are built from one tree, so this may change at any time.
 *
 * A worker is started as `worker ENGINE setting=N...`, with its dataset on standard input. When it
 * has loaded, it sends a worker_ready on its channel. It answers each turn_request with the
 * nanoseconds that the turn took, as a uint64_t. When the channel closes, it prints a line of
 * "name value" for each thing that it has to say, and exits.
 */
#ifndef WORKER_PROTOCOL_H
#define WORKER_PROTOCOL_H

#include <stdint.h>

/* In place of an engine: play a trace once, and check it against the recording. */
#define CHECK_TRACE "replay"
/* Or play a condensed recording once, for the counts at its end. */
#define COUNT_TRACE "count"

enum {
    WORKER_CHANNEL = 3
};

/* See struct engine. */
struct worker_ready {
    uint64_t period; /* 0 if it has none */
    uint64_t can_skip, warms_itself_up;
    uint64_t load_ns; /* for the last layout */
};

/*
 * Each layout goes on from where it stopped. It skips, then warms up, since other workers have had
 * the CPU's caches, and only then is timed.
 */
struct turn_request {
    uint64_t layout;
    uint64_t skipped_operations, warm_up_operations, timed_operations;
};

#define WORKER_SETTINGS(SETTING)                                                                   \
    SETTING(seed)                                                                                  \
    SETTING(scale)                                                                                 \
    SETTING(partitions)                                                                            \
    SETTING(cache_limit)                                                                           \
    SETTING(times_operators)                                                                       \
    SETTING(skips_facts)        /* which take a walk through the whole table */                    \
    SETTING(layouts)            /* to load the workload in; 0 is 1 */                              \
    SETTING(layout_seed)        /* for their offsets in the stack and the heap */                  \
    SETTING(injected_ppm)       /* each turn takes this much longer, in parts per million */       \
    SETTING(untimed_operations) /* in place of turns, whose clock sways a count of instructions */

#define TIMING_COUNTS(COUNT)                                                                       \
    COUNT(checksum)                                                                                \
    COUNT(operator_ps) /* of a search of the operator cache, after recorded traffic */             \
    COUNT(user_us)                                                                                 \
    COUNT(system_us)                                                                               \
    COUNT(peak_bytes)

#define TABLE_COUNTS(COUNT)                                                                        \
    COUNT(misses)                                                                                  \
    COUNT(all_misses) /* also those outside the turns */                                           \
    COUNT(size)                                                                                    \
    COUNT(members)                                                                                 \
    COUNT(total_chain)                                                                             \
    COUNT(max_chain)                                                                               \
    COUNT(total_collisions)                                                                        \
    COUNT(max_collisions)

/* These names, in this order, are also the fields of `replay`'s report. */
#define REPLAY_COUNTS(COUNT)                                                                       \
    COUNT(searches)                                                                                \
    COUNT(hits)                                                                                    \
    COUNT(negative_hits)                                                                           \
    COUNT(loads)                                                                                   \
    COUNT(negative_loads)                                                                          \
    COUNT(lists)                                                                                   \
    COUNT(invalidations)                                                                           \
    COUNT(hashes_checked)                                                                          \
    COUNT(cut_names)                                                                               \
    COUNT(merged_names)                                                                            \
    COUNT(cache_bytes)                                                                             \
    COUNT(mismatches)

/* A worker prints them all, with 0 for those that its task does not have. */
#define WORKER_COUNTS(COUNT)                                                                       \
    COUNT(namedatalen) TIMING_COUNTS(COUNT) TABLE_COUNTS(COUNT) REPLAY_COUNTS(COUNT)

/* Lines of text. The last four may come more than once, and build_facts.h makes three of them. */
#define LINE_CONFIG "config"
#define LINE_COMPILER "compiler"
#define LINE_PATH "path"
#define LINE_MISMATCH "mismatch"
#define LINE_SOURCE "source"
#define LINE_MODEL_FLAGS "model_flags"
#define LINE_LIBRARY_FLAGS "library_flags"

#define PROTOCOL_FIELD(name) uint64_t name;

struct worker_settings {
    WORKER_SETTINGS(PROTOCOL_FIELD)
};

struct worker_counts {
    WORKER_COUNTS(PROTOCOL_FIELD)
};

#endif
