/* The catcache model for code that includes the server's headers, whose cache ids have the same
 * names. */
#ifndef CATCACHE_BRIDGE_H
#define CATCACHE_BRIDGE_H

#include <stddef.h>
#include <stdint.h>

/* `bytes` stands for whichever key is an oidvector or text, and `name` for whichever is a name. */
uint32_t model_hash(const char *cache, const uint32_t integers[4], const char *name,
                    const void *bytes, size_t length);

struct column {
    uint32_t relation;
    const char *name; /* followed by a name's worth of readable bytes */
};

/* Loads the columns into ATTNAME, and returns the seconds that searching in this order then takes.
 */
double model_seconds(const struct column *columns, size_t count, const uint32_t *order,
                     size_t visits);

#endif
