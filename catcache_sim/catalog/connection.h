/* Connects as psql does, and keeps passwords out of messages. */
#ifndef CATALOG_CONNECTION_H
#define CATALOG_CONNECTION_H

#include "support/options/arguments.h"

#include <libpq-fe.h>

PGconn *connect_to(const struct arguments *arguments);

/* libpq's last message. */
const char *last_error(const PGconn *connection);

#endif
