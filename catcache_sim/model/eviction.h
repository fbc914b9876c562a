/*
 * The interface of an eviction part. A bounded cache keeps its entries and lists in one queue, with
 * the newest at the front. The part's header is included below, so that a hit pays for no call:
 *
 *   eviction_note_use(queue, resident)   at each hit
 *   eviction_choose(queue)               returns the resident to drop next; the queue has some
 */
#ifndef MODEL_EVICTION_H
#define MODEL_EVICTION_H

#include "model/links.h"

#include <stdbool.h>
#include <stdint.h>

#ifdef EVICTION_HEADER
#define CACHE_IS_BOUNDED 1
#else
#define CACHE_IS_BOUNDED 0
#define EVICTION_HEADER "model/evictions/lru.h" /* compiled, and never called */
#endif

/* Without its link, it fills a gap in the server's headers. */
struct resident {
    __extension__ struct link link[CACHE_IS_BOUNDED];
    uint32_t bytes;
    bool is_list;
    uint8_t mark; /* the part's to use; it starts at 0 */
};

#define EVICTION_LINK_BYTES offsetof(struct resident, bytes)

#include EVICTION_HEADER

#endif
