/* The pieces of the record command. */
#ifndef RECORDER_RECORD_H
#define RECORDER_RECORD_H

#include "support/system/text.h"

#include <libpq-fe.h>

/* Gets the recorder into a state where the server can load it. A failure ends the program. */

/* Returns the name to load it by: of the installed one, or of one that is built from `sources`. */
const char *provide_recorder(PGconn *connection);

const char *choose_pg_config(const PGconn *connection);

/* The first field of the result, or NULL if the statement failed or gave none. */
const char *ask_server(PGconn *connection, const char *sql, const char *parameter);

/* Each is name=value, for PGOPTIONS. A session then loads the module, and all that it would have.
 */
struct words settings_to_load(PGconn *connection, const char *module);

/* A query for session_preload_libraries as the server's files set it. */
#define LIBRARIES_IN_FILES                                                                         \
    "select setting from pg_catalog.pg_file_settings where applied and pg_catalog.lower(name) = "  \
    "'session_preload_libraries'"

/* Commands for a shell that record a role's sessions with an installed recorder. */
const char *steps_for_role(PGconn *connection, const char *role);

/* Takes the backends' files out of the folder that they wrote in. It needs no server. */

struct collection {
    size_t traces;
    size_t running;   /* backends */
    size_t not_taken; /* files that could not be copied, and are still there */
};

/* Waits so long for the backends to end, and warns of each trace that is not whole. */
struct collection collect_traces(const char *drop_folder, const char *folder, unsigned seconds);

#endif
