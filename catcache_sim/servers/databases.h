/* The contents of a cluster: what the workloads need, and what is renewed for each round. */
#ifndef SERVERS_DATABASES_H
#define SERVERS_DATABASES_H

#include "servers/client.h"

struct contents {
    bool has_database[DATABASE_COUNT]; /* that a workload uses; the main one is there anyway */
    struct words setup_names, setup_paths;
};

void fill_databases(const struct cluster *cluster, const struct client_settings *settings,
                    const struct contents *contents);

/* Of a stopped cluster: gives its files new places in the kernel's memory. */
void renew_files(const struct cluster *cluster);

/* Of a running one: has ANALYZE draw new samples, and clears out the dead rows of shipped DDL. */
void renew_databases(const struct cluster *cluster, const struct contents *contents);

#endif
