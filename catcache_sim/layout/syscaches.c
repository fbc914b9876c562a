#include "layout/syscaches.h"

#include <string.h>

const struct syscache syscaches[SYSCACHE_COUNT] = {
#define SYSCACHE(name, catalog, buckets, name_columns, key_types)                                  \
    {#name, catalog, buckets, name_columns, sizeof(key_types) - 1, key_types},
#include "layout/syscaches.def"
#undef SYSCACHE
};

enum syscache_id syscache_named(const char *name)
{
    enum syscache_id id = 0;
    while (id < SYSCACHE_COUNT && strcmp(syscaches[id].name, name) != 0)
        id++;
    return id;
}
