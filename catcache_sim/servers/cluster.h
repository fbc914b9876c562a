/* A private cluster in the scratch folder, which listens only on a socket there. */
#ifndef SERVERS_CLUSTER_H
#define SERVERS_CLUSTER_H

#include "support/system/process.h"

#include <libpq-fe.h>

enum {
    POLL_MICROSECONDS = 1000
};

struct cluster {
    const char *label, *bindir;
    struct words settings;    /* name=value */
    struct words environment; /* the same */
    struct words wrapper;     /* a command that runs the postmaster; or none */
    double timeout;

    const char *folder;
    int descriptor; /* of the folder */
    const char *version;
    long major_version;
    struct process postmaster;
    struct words helpers; /* the ids of its lasting children, such as the checkpointer */
};

/* Root's TMPDIR may be closed to other users. Call this before the scratch folder is made. */
void avoid_private_tmpdir(void);

/* Makes its folder. With `wants_copy`, or if the server's user needs one, bindir becomes a copy. */
void cluster_place(struct cluster *cluster, size_t number, bool wants_copy);

/* Starts any program as the server's user, in its folder. `log` is as in struct surroundings. */
void cluster_run(const struct cluster *cluster, struct process *process, struct words program,
                 const char *log);

/* `hint` is added to the message if it fails; or NULL. */
void cluster_initdb(const struct cluster *cluster, const char *hint);

void cluster_start(struct cluster *cluster);
void cluster_stop(struct cluster *cluster);
void cluster_abort(struct cluster *cluster);

/* The folder of its socket, for PGHOST. */
const char *cluster_host(const struct cluster *cluster);

/* As psql, pgbench and libpq take it. */
const char *cluster_address(const struct cluster *cluster, const char *database);
PGconn *cluster_connect(const struct cluster *cluster, const char *database);

/* The first field of the result; empty, or 0, if there is none. */
const char *cluster_ask_text(const struct cluster *cluster, PGconn *connection, const char *sql);
double cluster_ask(const struct cluster *cluster, PGconn *connection, const char *sql);

uint32_t cluster_namedatalen(const struct cluster *cluster);

/* What a backend uses of CacheMemoryContext and its children; NAN if the server does not say. */
double backend_cache_bytes(const struct cluster *cluster, pid_t backend);

#endif
