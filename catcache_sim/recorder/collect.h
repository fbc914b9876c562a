/* Takes the backends' files out of the folder that they wrote in. It needs no server. */
#ifndef RECORDER_COLLECT_H
#define RECORDER_COLLECT_H

#include "support/system/text.h"

struct collection {
    size_t traces;
    size_t running;   /* backends */
    size_t not_taken; /* files that could not be copied, and are still there */
};

/* Waits so long for the backends to end, and warns of each trace that is not whole. */
struct collection collect_traces(const char *drop_folder, const char *folder, unsigned seconds);

#endif
