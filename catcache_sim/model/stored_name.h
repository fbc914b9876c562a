/*
 * Models how a row or a key holds a name: padded to NAMEDATALEN as today, or with the part varlen
 * as its length, its text and a zero. NAMEDATALEN is then only the limit at which names are cut.
 *
 * Left out: all code outside the caches that would have to walk such rows, or build them.
 */
#ifndef MODEL_STORED_NAME_H
#define MODEL_STORED_NAME_H

#include "layout/rows.h"

#include <pgname/pgname.h>
#include <string.h>

#ifndef NAMES_VARY_IN_LENGTH
#define NAMES_VARY_IN_LENGTH 0
#endif

enum {
    NAME_HEADER = NAMES_VARY_IN_LENGTH ? sizeof(uint16_t) : 0
};

static inline size_t names_width(size_t names, size_t text_bytes)
{
    return NAMES_VARY_IN_LENGTH ? variable_names_width(names, text_bytes)
                                : names * stored_name_width(PGNAME_DATALEN);
}

/* Returns where the text is. Only a name of variable length needs `length`. */
static inline const char *store_name(char *place, const char *text, size_t length)
{
    if (!NAMES_VARY_IN_LENGTH) {
        stpncpy(place, text, PGNAME_DATALEN);
        return place;
    }
    const uint16_t header = (uint16_t)length;
    memcpy(place, &header, sizeof header);
    return memcpy(place + NAME_HEADER, text, length + 1);
}

/* The next column after a name of variable length. */
static inline const char *behind_name(const char *place)
{
    uint16_t length;
    memcpy(&length, place, sizeof length);
    return place + variable_names_width(1, length);
}

#endif
