/* Writes what happened in a cache, and keeps the account of what the trace says it holds. */
#ifndef RECORDER_MODULE_EVENTS_H
#define RECORDER_MODULE_EVENTS_H

#include "recorder/module/shadow.h"

#include "utils/catcache.h"

struct watched {
    CatCache *cache;
    const char *name, *key_types; /* as PostgreSQL 18 has them */
    bool has_callback;
    CCHashFN hash_functions[CATCACHE_MAXKEYS]; /* the server's own */
    CCFastEqualFN equal_functions[CATCACHE_MAXKEYS];

    struct shadow shadow;
    int expected_entries; /* cc_ntup, unless something has happened unseen */
    uint64 late_loads;    /* that were written only at a later hit */
    bool has_lists;
    uint32 newest_list_hash;
};

/* Those with this hash that are not dead. The second is the newest of them. */
uint32 live_count(const struct watched *watched, uint32 hash);
CatCTup *find_entry(const struct watched *watched, uint32 hash, const Datum *keys);
CatCList *find_list(const struct watched *watched, uint32 hash, int key_count, const Datum *keys);

void record_load(struct watched *watched, const CatCTup *entry);
void record_hit(struct watched *watched, const CatCTup *entry);
void record_list(struct watched *watched, CatCList *list, bool is_load);
void record_invalidation(struct watched *watched, uint32 hash);

/* Compares the whole cache with the account. */
void record_losses(struct watched *watched);
void record_lost_lists(struct watched *watched);

/* The loads that were written late, and the entries that are there and never were written. */
uint64 missed_loads(const struct watched *watched);

void record_contents(struct watched *watched);

#endif
