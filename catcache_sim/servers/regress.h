/* Runs PostgreSQL's own regression suite on servers that we have built. */
#ifndef SERVERS_REGRESS_H
#define SERVERS_REGRESS_H

#include "experiment/regression.h"
#include "servers/arms.h"

/* The diffs of each server that fails a test go into the folder. */
struct regression_run run_regression_suites(const struct server_arm *servers, size_t count,
                                            struct words settings, double timeout,
                                            const char *diffs_folder);

#endif
