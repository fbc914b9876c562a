/* Runs workloads on a server under callgrind, to learn where their instructions go. */
#ifndef SERVERS_PROFILES_H
#define SERVERS_PROFILES_H

#include "servers/client.h"

/* A script runs in windows of equal length, of which the first only warm its backend up. */
struct profile_window {
    uint64_t operations;
    size_t warm_up_count;
    uint64_t all_operations; /* of any workload, counted or not */
};

/* Callgrind's files for some operations of one workload on one server. */
struct profile_files {
    struct words paths;
    uint64_t operations;
};

/* The first restarts the cluster under valgrind, and the second leaves it stopped. */
void start_profiling(struct cluster *cluster);
void stop_profiling(struct cluster *cluster);

/*
 * A window of zeros is filled in with what the script needs to reach its steady state.
 * Give that one for the other servers, so that all count the very same transactions.
 */
struct profile_files profile_workload(const struct cluster *cluster,
                                      const struct client_settings *settings,
                                      const struct server_workload *workload,
                                      struct profile_window *window);

/* Runs just as many operations on a server that is not profiled, so that its rows stay the same. */
void imitate_profiling(const struct cluster *cluster, const struct client_settings *settings,
                       const struct server_workload *workload, struct profile_window window);

#endif
