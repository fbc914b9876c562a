/* A private cluster in the scratch folder, which listens only on a socket there. */
#ifndef COMPARE_SERVERS_CLUSTER_H
#define COMPARE_SERVERS_CLUSTER_H

#include "support/system/process.h"

#include <libpq-fe.h>

enum {
    POLL_MICROSECONDS = 1000
};

struct cluster {
    const char *label, *bindir;
    struct words settings; /* name=value */
    double timeout;

    const char *folder;
    int descriptor;        /* of the folder */
    const char *libraries; /* an assignment to LD_LIBRARY_PATH if bindir is a copy; or NULL */
    const char *version;
    struct process postmaster;
};

/* Root's TMPDIR may be closed to other users. Call this before the scratch folder is made. */
void avoid_private_tmpdir(void);

/* Makes its folder. With `wants_copy`, or if the server's user needs one, bindir becomes a copy. */
void cluster_place(struct cluster *cluster, size_t number, bool wants_copy);

/* Returns NULL, or what initdb said when it failed. */
const char *cluster_initdb(const struct cluster *cluster);

void cluster_start(struct cluster *cluster);
void cluster_stop(struct cluster *cluster);
void cluster_abort(const struct cluster *cluster);

/* As psql, pgbench and libpq take it. */
const char *cluster_address(const struct cluster *cluster, const char *database);
PGconn *cluster_connect(const struct cluster *cluster, const char *database);

/* The first field of the result, as a number; 0 if there is none. */
double cluster_ask(const struct cluster *cluster, PGconn *connection, const char *sql);

#endif
