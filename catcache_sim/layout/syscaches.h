/* What each catalog cache is keyed by. */
#ifndef LAYOUT_SYSCACHES_H
#define LAYOUT_SYSCACHES_H

#include <stdint.h>

enum {
    MAX_KEYS = 4
};

enum key_type {
    KEY_INTEGER = 'i',
    KEY_NAME = 'n',
    KEY_OIDVECTOR = 'v',
    KEY_TEXT = 't'
};

enum syscache_id {
#define SYSCACHE(name, catalog, buckets, name_columns, key_types) name,
#include "layout/syscaches.def"
#undef SYSCACHE
    SYSCACHE_COUNT
};

struct syscache {
    const char *name;
    const char *catalog;
    uint32_t initial_buckets;
    uint32_t name_columns;
    uint32_t key_count;
    const char *key_types;
};

extern const struct syscache syscaches[SYSCACHE_COUNT];

/* SYSCACHE_COUNT if there is none. */
enum syscache_id syscache_named(const char *name);

#endif
