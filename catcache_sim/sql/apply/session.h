/* Connections, transactions and savepoints, and what ends with them. */
#ifndef SQL_APPLY_SESSION_H
#define SQL_APPLY_SESSION_H

#include "sql/apply/server.h"

/* Ends the session that there is. A database without text is the one that the history began in. */
void start_session(struct server *server, struct name database);

/* Returns whether the action was one of those about the session. */
bool apply_to_session(struct server *server, const struct action *action);

/* Keeps all changes, and drops what ends at commit. */
void end_transaction(struct server *server);

#endif
