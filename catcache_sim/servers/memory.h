#ifndef SERVERS_MEMORY_H
#define SERVERS_MEMORY_H

#include "servers/cluster.h"

/* What a backend uses of CacheMemoryContext and its children; NAN if the server does not say. */
double backend_cache_bytes(const struct cluster *cluster, pid_t backend);

#endif
