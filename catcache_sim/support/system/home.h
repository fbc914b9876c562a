/* Where the parts, studies and workers are: in a checkout, or installed beside the driver. */
#ifndef SUPPORT_SYSTEM_HOME_H
#define SUPPORT_SYSTEM_HOME_H

#include "support/system/text.h"

const char *configs_folder(void);
const char *sources_folder(void); /* has recorder/ and servers/build.sh */
const char *worker_folder(const char *canonical_name);

/* In a checkout, has make bring the workers up to date. Else checks that they are installed. */
void provide_workers(struct words canonical_names);

/* Made if need be. */
const char *results_folder(void);
const char *server_builds_folder(void);

/* Small files of "name = value" lines and # comments: parts, studies, and workers' descriptions. */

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
