/* Where the parts, studies and workers are: in a checkout, or installed beside the driver. */
#ifndef SUPPORT_SYSTEM_HOME_H
#define SUPPORT_SYSTEM_HOME_H

#include "support/system/text.h"

const char *configs_folder(void);
const char *sources_folder(void); /* has recorder/ and servers/build.sh */
const char *worker_folder(const char *canonical_name);

/* Or else it is installed, and can build nothing. */
bool runs_in_checkout(void);

/* With the compiler and flags that built the driver. A failure ends the program. */
void make_in_checkout(const char *doing, const struct words *arguments);

/* Made if need be. */
const char *results_folder(void);
const char *server_builds_folder(void);

/* Small files of "name = value" lines and # comments: parts, studies, and workers' descriptions. */

struct settings {
    const char *path;
    const char *comment; /* the first */
    struct words names, values, places;
};

/* `allowed` lists the names, separated by spaces. Exits on a file that cannot be understood. */
struct settings settings_read(const char *path, const char *allowed);

/* With `otherwise` NULL, a missing setting is an error. */
const char *settings_value(const struct settings *settings, const char *name,
                           const char *otherwise);

/* FILE:LINE, for a message about a setting; only the file if the setting is missing. */
const char *settings_place(const struct settings *settings, const char *name);

/* NULL, with errno set, if it cannot be read. */
char *read_small_file(const char *path);

#endif
