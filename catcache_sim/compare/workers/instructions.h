/* Counts a worker's instructions under valgrind. The counts repeat exactly on a noisy machine. */
#ifndef COMPARE_WORKERS_INSTRUCTIONS_H
#define COMPARE_WORKERS_INSTRUCTIONS_H

#include "compare/workers/job.h"

void require_valgrind(void);

/* Per operation. NOT_MEASURED at an interrupt. */
double count_instructions(const struct job *job);

#endif
