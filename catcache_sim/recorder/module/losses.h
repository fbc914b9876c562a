/*
 * Finds the entries that invalidations have dropped from a cache which has no callback.
 *
 * Comparing the whole cache with the account after each would take quadratic time. But a backend
 * hashes the keys of the rows that it changes, so its own invalidations are among the hashes that
 * were lately computed and not found. Those are tried first, newest first.
 */
#ifndef RECORDER_MODULE_LOSSES_H
#define RECORDER_MODULE_LOSSES_H

#include "recorder/module/events.h"

/* At each hashing of a whole key, and to take that back when it proves a hit. */
void suspect_hash(struct watched *watched, uint32 hash);
void acquit_last_hash(struct watched *watched);

/* If the cache has fewer entries than the account. `arriving` more are there, and not yet in it. */
void record_new_losses(struct watched *watched, int arriving);

/* Compares the whole cache with the account. */
void record_all_losses(struct watched *watched, int arriving);

/* Before a list is loaded, since an invalidation that is written later would drop that too. */
void record_lost_lists(struct watched *watched, int arriving);

#endif
