/*
 * Links workers anew with their functions in a random order. Where code happens to lie moves times
 * by a few percent, and with one binary per configuration that luck looks like a real difference.
 */
#ifndef COMPARE_WORKERS_RELINK_H
#define COMPARE_WORKERS_RELINK_H

#include "support/system/process.h"

struct linkable {
    const char *object, *flags;
    struct words linker, sections;
};

struct linkable linkable_worker(const char *canonical_name);

/* Links workers[i] with seeds[i] as executables[i]. Returns NULL, or why that cannot be done. */
const char *link_layouts(const struct linkable *workers, const uint32_t *seeds,
                         const char *const *executables, size_t count);

#endif
