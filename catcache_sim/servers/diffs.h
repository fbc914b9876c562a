/* Reads the regression.diffs that pg_regress leaves. */
#ifndef SERVERS_DIFFS_H
#define SERVERS_DIFFS_H

#include "experiment/regression.h"

/* Adds the tests that the file has to the failed ones. Without the file, none has failed. */
void read_regression_diffs(struct regression *outcome, const char *path);

#endif
