/* Counts the statements that a backend parses, and its searches of the operator cache. */
#ifndef RECORDER_MODULE_STATEMENTS_H
#define RECORDER_MODULE_STATEMENTS_H

#include "postgres.h"

extern uint64 parsed_statements;
extern uint64 operator_searches;

void watch_statements(void);

#endif
