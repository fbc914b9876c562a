#ifndef RECORD_FETCH_H
#define RECORD_FETCH_H

#include <libpq-fe.h>
#include <stdbool.h>

/* Copies a backend's file through the server, in full lines. Returns whether the trace has its end.
 */
bool fetch_trace(PGconn *connection, const char *from, size_t size, const char *to);

#endif
