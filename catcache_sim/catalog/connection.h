/* Connects as psql does, and keeps passwords out of messages. */
#ifndef CATALOG_CONNECTION_H
#define CATALOG_CONNECTION_H

#include "support/options/arguments.h"

#include <libpq-fe.h>

/* NULL on failure. */
PGconn *connect_to(const struct arguments *arguments, struct problem *problem);

/* libpq's last message, on one line, after what was being done. Always returns false. */
bool explain_failure(struct problem *problem, const char *doing, const PGconn *connection);

#endif
