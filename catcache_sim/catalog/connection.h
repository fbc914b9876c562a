/* Connects as psql does, and keeps passwords out of messages. */
#ifndef CATALOG_CONNECTION_H
#define CATALOG_CONNECTION_H

#include "support/fail.h"

#include <libpq-fe.h>

/* Any may be NULL, for libpq's default. */
struct connection_options {
    const char *database; /* a name, a URI or a list of settings */
    const char *host, *port, *user;
    bool never_prompts;
};

/* NULL on failure. */
PGconn *connect_to(const struct connection_options *options, struct problem *problem);

/* libpq's last message, on one line, after what was being done. Always returns false. */
bool explain_failure(struct problem *problem, const char *doing, const PGconn *connection);

#endif
