#ifndef INPUT_TRACE_READER_H
#define INPUT_TRACE_READER_H

#include "input/bundled.h"
#include "input/trace/trace.h"

/* Closes the source, and on failure frees the trace. */
bool read_trace(struct dataset *trace, struct source *source, struct problem *problem);

struct dataset bundled_trace(enum bundled which);

#endif
