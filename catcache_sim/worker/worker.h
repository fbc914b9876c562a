/* The two things that a worker does. Each returns its state, which is never freed. */
#ifndef WORKER_WORKER_H
#define WORKER_WORKER_H

#include "worker/protocol.h"
#include "worker/workloads/engine.h"

void *time_workload(const struct engine *engine, const struct dataset *input,
                    const struct worker_settings *settings, struct worker_counts *counts);
void *replay_trace(const struct dataset *trace, struct worker_counts *counts);

void count_facts(const struct workload_facts *facts, struct worker_counts *counts);

#endif
