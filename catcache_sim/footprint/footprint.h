/* The memory and disk space that a catalog takes at a size. */
#ifndef FOOTPRINT_FOOTPRINT_H
#define FOOTPRINT_FOOTPRINT_H

#include "footprint/inventory.h"

struct footprint_model {
    struct inventory own;
    struct dataset builtin_catalog;
    struct inventory builtin;
    double touched; /* the share of tables that a backend has used */
};

struct footprint {
    uint64_t start_bytes; /* a backend that has touched no table of the user's */
    uint64_t catcache_bytes, relcache_bytes;
    uint64_t backend_bytes; /* the three together */
    uint64_t heap_bytes;
};

struct footprint_model footprint_model(const struct dataset *catalog, double touched);
void footprint_model_free(struct footprint_model *model);
struct footprint footprint_at(const struct footprint_model *model, uint32_t size);
uint64_t catalog_heap_bytes(const struct inventory *own, uint32_t size);

/* A structure that the allocator rounds up, so that its cost rises in steps. */
struct stepped {
    const char *name;
    size_t (*bytes)(size_t size);
};

extern const struct stepped stepped_structures[];
extern const size_t stepped_structure_count;

/* The largest size at which it takes no more than at this one. */
uint32_t end_of_step(const struct stepped *structure, uint32_t size);

#endif
