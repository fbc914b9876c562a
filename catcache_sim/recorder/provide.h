/* Gets the recorder into a state where the server can load it. A failure ends the program. */
#ifndef RECORDER_PROVIDE_H
#define RECORDER_PROVIDE_H

#include <libpq-fe.h>

/* Returns the name to load it by: of the installed one, or of one that is built from `sources`. */
const char *provide_recorder(PGconn *connection);

const char *choose_pg_config(const PGconn *connection);

/* The first field of the result, or NULL if the statement failed or gave none. */
const char *ask(PGconn *connection, const char *sql, const char *parameter);

#endif
