#include "footprint/footprint.h"

#include "layout/namedatalen.h"

#include <stdlib.h>

#include <math.h>

void backend_free(struct backend *backend)
{
    for (enum backend_part part = 0; part < PART_COUNT; part++)
        census_free(&backend->parts[part]);
}

uint64_t backend_names(const struct backend *backend)
{
    uint64_t names = 0;
    for (enum backend_part part = 0; part <= PART_FIRST_QUERIES; part++) {
        const struct census *census = &backend->parts[part];
        for (size_t i = 0; i < census->request_count; i++)
            names += census->requests[i].count * census->requests[i].request.names.count;
    }
    return names;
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
        .catcache_bytes = bytes[PART_CATCACHE] + bytes[PART_CACHE_DESCRIPTORS],
        .entry_bytes = bytes[PART_CATCACHE],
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

struct ranked_backend {
    uint64_t bytes;
    size_t place;
};

static int smaller_first(const void *first, const void *second)
{
    const struct ranked_backend *left = first;
    const struct ranked_backend *right = second;
    if (left->bytes != right->bytes)
        return left->bytes < right->bytes ? -1 : 1;
    return (left->place > right->place) - (left->place < right->place);
}

size_t median_backend(const struct backend *backends, size_t count)
{
    struct ranked_backend *ranked = allocate_zeroed(count, sizeof *ranked);
    size_t all_events = 0;
    for (size_t i = 0; i < count; i++) {
        ranked[i].bytes = footprint_at(&backends[i], DEFAULT_NAMEDATALEN).backend_bytes;
        ranked[i].place = i;
        all_events += backends[i].events;
    }
    qsort(ranked, count, sizeof *ranked, smaller_first);
    size_t median = 0;
    for (size_t rank = 0, events = 0; rank < count && 2 * events <= all_events; rank++) {
        median = ranked[rank].place;
        events += backends[median].events;
    }
    free(ranked);
    return median;
}
