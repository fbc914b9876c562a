/* libpg_query, which is the server's own grammar. The program can be built without it. */
#ifndef SQL_PARSE_PARSER_H
#define SQL_PARSE_PARSER_H

#include "support/region.h"

#include <jansson.h>

/* PostgreSQL's major version, or NULL without the library. */
const char *grammar_version(void);

/* Free its memory, and never release its nodes: one at a time, that takes a fifth of all the time.
 */
struct tree {
    json_t *root; /* NULL after an error */
    struct region memory;
    char error[200];
};

/* The second takes a whole DO statement. */
struct tree parse_sql(const char *sql);
struct tree parse_plpgsql(const char *sql);

#endif
