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
    struct suspects {     /* see losses.h */
        uint32 *hashes;
        size_t count, capacity;
    } suspects;
    uint64 search_steps; /* that were spent on finding losses */
    bool has_lists;
    uint32 newest_list_hash;
};

/* Of the entries with this hash. */
uint32 live_count(const struct watched *watched, uint32 hash);
uint32 dead_count(const struct watched *watched, uint32 hash);

/* The newest that is not dead. Without keys, only the hash must match. */
CatCTup *find_entry(const struct watched *watched, uint32 hash, const Datum *keys);
CatCList *find_list(const struct watched *watched, uint32 hash, int key_count, const Datum *keys);

void record_load(struct watched *watched, const CatCTup *entry);
void record_hit(struct watched *watched, const CatCTup *entry);
void record_list(struct watched *watched, CatCList *list, bool is_load);
void record_invalidation(struct watched *watched, uint32 hash);
void record_reset(struct watched *watched, uint32 dropped);

/* Of a list that was just loaded: its members that the trace does not show yet. */
int new_member_count(const struct watched *watched, const CatCList *list);

uint64 events_recorded(void);

/* The loads that were written late, and the entries that are there and never were written. */
uint64 missed_loads(const struct watched *watched);

void record_contents(struct watched *watched);

#endif
