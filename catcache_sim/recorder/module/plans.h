/* Counts the columns of descriptors that plans fill or read, and the names that they copy. */
#ifndef RECORDER_MODULE_PLANS_H
#define RECORDER_MODULE_PLANS_H

#include "postgres.h"

extern uint64 filled_columns;
extern uint64 large_plan_columns; /* filled too, and not among those */
extern uint64 cold_columns;
extern uint64 copied_names;

void watch_plans(void);

#endif
