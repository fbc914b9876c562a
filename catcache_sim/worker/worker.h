/* The three things that a worker does. Each returns its state, which is never freed. */
#ifndef WORKER_WORKER_H
#define WORKER_WORKER_H

#include "worker/protocol.h"
#include "worker/workloads/engine.h"

void *time_workload(const char *engine_name, const struct dataset *input,
                    const struct worker_settings *settings, struct worker_counts *counts);
void *replay_trace(const struct dataset *trace, struct worker_counts *counts);
void *count_recording(const struct dataset *recording, size_t cache_limit,
                      struct worker_counts *counts);

/* Ends the worker if there is no such engine. Layouts share the copies if those are fewer. */
const struct engine *engine_in_layout(const char *name, size_t layout);

void count_facts(const struct workload_facts *facts, struct worker_counts *counts);

#endif
