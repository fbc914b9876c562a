/* Runs a command with recording on for its connections alone. A failure ends the program. */
#ifndef RECORDER_RECORDING_H
#define RECORDER_RECORDING_H

#include "catalog/connection.h"
#include "support/system/text.h"

struct recording {
    struct connection_options server;
    const char *sources; /* the folder that has recorder/ */
    const char *folder;  /* for the traces */
    struct words command;
    uint32_t most_events;
};

/* Says what came of it. Returns the command's status if that failed, and else our own. */
int record(const struct recording *recording);

#endif
