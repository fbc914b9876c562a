/*
 * The backend is asked to log its memory contexts, since a query of its own would add to its
 * caches. It logs each before its children, as "level: 1; CacheMemoryContext: ...; 8192 used".
 */
#include "servers/cluster.h"

#include "support/system/home.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    FIRST_VERSION_THAT_LOGS = 140000,
    MOST_POLLS = 100
};

static double used_bytes_in(const char *line)
{
    const char *before = strstr(line, "chunks); ");
    return before != NULL ? strtod(before + strlen("chunks); "), NULL) : NAN;
}

static double sum_cache_contexts(char *log)
{
    double sum = NAN;
    long top = -1;
    for (const char *line; (line = strsep(&log, "\n")) != NULL;) {
        const char *mark = strstr(line, "level: ");
        if (mark == NULL)
            continue;
        const long level = strtol(mark + strlen("level: "), NULL, 10);
        const bool sums_up_children = strstr(line, " more child contexts containing ") != NULL;
        if (strstr(line, "; CacheMemoryContext: ") != NULL) {
            top = level;
            sum = used_bytes_in(line);
        } else if (top >= 0 && (level > top || (level == top && sums_up_children))) {
            sum += used_bytes_in(line);
        } else {
            top = -1;
        }
    }
    return sum;
}

double backend_cache_bytes(const struct cluster *cluster, pid_t backend)
{
    const char *path = text_of("%s/log", cluster->folder);
    PGconn *connection = cluster_connect(cluster, "postgres");
    const bool can_log =
        PQserverVersion(connection) >= FIRST_VERSION_THAT_LOGS && truncate(path, 0) == 0;
    if (can_log)
        cluster_ask(cluster, connection,
                    text_of("select pg_catalog.pg_log_backend_memory_contexts(%d)", (int)backend));
    PQfinish(connection);
    for (size_t polls = 0; can_log && polls < MOST_POLLS; polls++) {
        usleep(10 * POLL_MICROSECONDS);
        char *log = read_small_file(path);
        if (log != NULL && strstr(log, "Grand total: ") != NULL)
            return sum_cache_contexts(log);
    }
    return NAN;
}
