/* Runs a history on a model of a server, as psql would: it goes on after a statement has failed. */
#ifndef SQL_APPLY_APPLY_H
#define SQL_APPLY_APPLY_H

#include "sql/apply/server.h"

void apply_history(struct server *server, const struct history *history);

#endif
