/* What the backend's caches hold at its end. */
#ifndef RECORDER_MODULE_CENSUS_H
#define RECORDER_MODULE_CENSUS_H

#include "postgres.h"

#include "nodes/memnodes.h"

/* Of CacheMemoryContext and all that is under it. */
MemoryContextCounters cache_memory(void);
MemoryContextCounters cache_children_memory(void);

/* The second needs the first, which may raise an error. */
void find_relation_cache(void);
void record_relations(void);

#endif
