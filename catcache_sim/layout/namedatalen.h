/* The sizes that mean something to every command. */
#ifndef LAYOUT_NAMEDATALEN_H
#define LAYOUT_NAMEDATALEN_H

#include <pgname/unsized.h>

enum {
    SMALLEST_NAMEDATALEN = PGNAME_SMALLEST_DATALEN,
    DEFAULT_NAMEDATALEN = PGNAME_DEFAULT_DATALEN, /* that of every packaged server */
    LARGEST_NAMEDATALEN = PGNAME_LARGEST_DATALEN,

    /* Below this, built-in functions collide, last the pg_stat_get_checkpointer_restartpoints_*. */
    SMALLEST_FOR_INITDB = 41
};

#endif
