/* Whether PostgreSQL's own names can be told apart at a size, as initdb needs. */
#ifndef CATALOG_LOAD_INITDB_H
#define CATALOG_LOAD_INITDB_H

#include <stdint.h>

/* Sentences for the user, with a pair of names that collide; or NULL if none do. */
const char *catalog_why_initdb_fails(uint32_t namedatalen);

#endif
