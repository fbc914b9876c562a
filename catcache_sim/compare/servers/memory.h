#ifndef COMPARE_SERVERS_MEMORY_H
#define COMPARE_SERVERS_MEMORY_H

#include "compare/servers/cluster.h"

/* What a backend uses of CacheMemoryContext and its children; NAN if the server does not say. */
double backend_cache_bytes(const struct cluster *cluster, pid_t backend);

#endif
