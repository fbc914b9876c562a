/* The option --trace. Input that cannot be read ends the program with a message. */
#ifndef RECORDER_TRACE_FILES_H
#define RECORDER_TRACE_FILES_H

#include "recorder/trace/reader.h"
#include "support/options/arguments.h"

/* Each file that is named, and of a folder the `most` largest. */
struct words trace_paths(const struct arguments *arguments, size_t most);

/* Warns of one that is incomplete. */
struct trace load_trace(const struct arguments *arguments, const char *path);

#endif
