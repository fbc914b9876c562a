/* Reads the files that callgrind writes with --separate-callers and --cache-sim. */
#ifndef SERVERS_CALLGRIND_H
#define SERVERS_CALLGRIND_H

#include "experiment/profile.h"

/* Its instructions; NOT_MEASURED unless the file is there and whole. */
double callgrind_total(const char *path);

/* Adds the file's costs, over the operations that it stands for, to the profile's. */
void callgrind_add(struct profile *profile, const char *path, double operations);

#endif
