#include "footprint/footprint.h"

#include <math.h>

void backend_free(struct backend *backend)
{
    for (enum backend_part part = 0; part < PART_COUNT; part++)
        census_free(&backend->parts[part]);
}

struct footprint footprint_at(const struct backend *backend, uint32_t size)
{
    uint64_t bytes[PART_COUNT];
    struct usage total = {0};
    for (enum backend_part part = 0; part < PART_COUNT; part++) {
        const struct usage usage = census_price(&backend->parts[part], size);
        const double share = part == PART_CATCACHE || part == PART_RELCACHE ? backend->touched : 1;
        bytes[part] = (uint64_t)fmax(usage_used_bytes(usage) * share, 0);
        if (part <= PART_FIRST_QUERIES)
            usage_add(&total, usage, share);
    }
    const double blocks = fmax(census_blocks_for(total.small), backend->least_blocks);
    struct footprint footprint = {
        .start_bytes = bytes[PART_START],
        .catcache_bytes = bytes[PART_CATCACHE],
        .relcache_bytes = bytes[PART_RELCACHE] + bytes[PART_FIRST_QUERIES],
        .allocated_bytes = (uint64_t)(blocks + total.large + total.child_allocated),
        .views_bytes = bytes[PART_VIEWS],
        .sequences_bytes = bytes[PART_SEQUENCES],
        .functions_bytes = bytes[PART_FUNCTIONS]};
    const double contexts = backend->parts[PART_START].fixed.child_used;
    footprint.index_context_bytes = (uint64_t)fmin(backend->index_context_bytes, contexts);
    footprint.other_context_bytes = (uint64_t)contexts - footprint.index_context_bytes;
    footprint.backend_bytes =
        footprint.start_bytes + footprint.catcache_bytes + footprint.relcache_bytes;
    return footprint;
}
