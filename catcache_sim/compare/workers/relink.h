/*
 * Links workers anew with their functions in a random order. Where code happens to lie moves times
 * by a few percent, and with one binary per configuration that luck looks like a real difference.
 *
 * Most of a link's time goes on the C library. So one program gets several copies of the worker's
 * code, each in an order of its own: see worker/layouts.c.
 */
#ifndef COMPARE_WORKERS_RELINK_H
#define COMPARE_WORKERS_RELINK_H

#include "support/system/text.h"

struct linkable {
    struct words objects, shuffled; /* one of each for every layout */
    const char *executable;
    struct words command;
};

struct linkable linkable_worker(const char *canonical_name, const char *executable,
                                uint32_t layouts);

/* Links workers[i] with seeds[i]. Returns NULL, or why that cannot be done. */
const char *link_layouts(const struct linkable *workers, const uint32_t *seeds, size_t count);

#endif
