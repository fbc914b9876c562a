/* Small files of "name = value" lines and # comments: parts, studies, and workers' descriptions. */
#ifndef SUPPORT_SYSTEM_SETTINGS_H
#define SUPPORT_SYSTEM_SETTINGS_H

#include "support/system/text.h"

struct settings {
    const char *path;
    const char *comment; /* the first */
    struct words names, values;
};

/* `allowed` lists the names, separated by spaces. Exits on a file that cannot be understood. */
struct settings settings_read(const char *path, const char *allowed);

/* With `otherwise` NULL, a missing setting is an error. */
const char *setting(const struct settings *settings, const char *name, const char *otherwise);

/* NULL, with errno set, if it cannot be read. */
char *read_small_file(const char *path);

#endif
