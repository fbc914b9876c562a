/* Runs a history on a model of a server, as psql would: it goes on after a statement has failed. */
#ifndef SCHEMA_APPLY_H
#define SCHEMA_APPLY_H

#include "schema/server.h"

void apply_history(struct server *server, const struct history *history);

#endif
