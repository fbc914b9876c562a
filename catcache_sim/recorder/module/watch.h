/*
 * Sees the searches of an unmodified server. Each cache calls its keys' hash functions through
 * pointers, last key first, so those are wrapped. At the first key we look in the bucket ourselves.
 *
 * - With fewer keys than the cache has, it is a search for a list.
 * - An entry that is there is a hit only if a comparison follows: other code merely wants the hash.
 * - Otherwise it is pending, and becomes a load if the entry has appeared by some later call.
 *
 * It cannot see invalidations that drop nothing in a cache without a callback, an entry that is
 * loaded and dropped between two calls, or a search by a name that is too long to be found.
 */
#ifndef RECORDER_MODULE_WATCH_H
#define RECORDER_MODULE_WATCH_H

#include "recorder/module/events.h"

enum {
    MOST_CACHES = 100
};

/* The cache must be fully initialised, or that would later undo the wrapping. */
void watch_cache(CatCache *cache, const char *name, const char *key_types);

/* Registers the callbacks. */
void watch_invalidations(void);

/* Tries a search for a list, which takes all the steps above. It may raise an error. */
bool sees_searches(void);

/* Writes whatever has happened since the last call. Returns how many loads were missed in all. */
uint64 catch_up(void);

#endif
