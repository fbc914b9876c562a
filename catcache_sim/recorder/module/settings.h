/* The values of catcache_recorder.*, which module.c defines. */
#ifndef RECORDER_MODULE_SETTINGS_H
#define RECORDER_MODULE_SETTINGS_H

#include "postgres.h"

extern struct settings {
    char *directory;
    int max_events;
    bool shorthand;
    char *servers_libraries; /* NULL unless `record` has hidden the session's own */
    int format;
    char *misfit; /* empty if it fits */
} settings;

#endif
