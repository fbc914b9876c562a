#ifndef RECORDER_STEPS_H
#define RECORDER_STEPS_H

#include <libpq-fe.h>

/* Commands for a shell that record a role's sessions with an installed recorder. */
const char *steps_for_role(PGconn *connection, const char *role);

#endif
