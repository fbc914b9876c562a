#ifndef RECORDER_TRACE_WINDOWS_H
#define RECORDER_TRACE_WINDOWS_H

#include "recorder/trace/trace.h"

/*
 * Marks evenly spaced windows in a long trace, and drops the hits between them. What is left there
 * still brings the caches to their state at each window. Returns whether the trace was that long.
 */
bool keep_windows(struct dataset *trace);

#endif
