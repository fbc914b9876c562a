/* Where the parts, studies and workers are: in a checkout, or installed beside the driver. */
#ifndef SUPPORT_SYSTEM_HOME_H
#define SUPPORT_SYSTEM_HOME_H

#include "support/system/text.h"

const char *configs_folder(void);
const char *sources_folder(void); /* has recorder/ and compare/servers/build.sh */
const char *worker_folder(const char *canonical_name);

/* In a checkout, has make bring the workers up to date. Otherwise checks that they are installed.
 */
void provide_workers(struct words canonical_names);

/* Made if need be. */
const char *results_folder(void);
const char *server_builds_folder(void);

#endif
