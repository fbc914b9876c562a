/* What a backend's statements do outside the catalog cache that depends on NAMEDATALEN. */
#ifndef RECORDER_MODULE_STATEMENTS_H
#define RECORDER_MODULE_STATEMENTS_H

#include "postgres.h"

extern uint64 parsed_statements;
extern uint64 operator_searches;
extern uint64 catalog_query_ns; /* of CPU time */

uint64 cpu_ns(void);
void watch_statements(void);

#endif
