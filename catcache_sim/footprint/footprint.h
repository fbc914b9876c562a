/* The memory that a backend's caches take at a size. */
#ifndef FOOTPRINT_FOOTPRINT_H
#define FOOTPRINT_FOOTPRINT_H

#include "catalog/database.h"
#include "footprint/inventory.h"
#include "recorder/trace/reader.h"
#include "support/output/document.h"

enum backend_part {
    PART_START, /* before any table of the user's; of a recorded backend, all that is not below */
    PART_CATCACHE,
    PART_CACHE_DESCRIPTORS, /* of a recorded backend; reported with the catalog cache */
    PART_RELCACHE,
    PART_FIRST_QUERIES, /* which is reported with the relation cache */
    /* These are not in the total. */
    PART_VIEWS,
    PART_SEQUENCES,
    PART_FUNCTIONS,
    PART_COUNT
};

struct backend {
    const char *name; /* of its catalog or trace */
    struct census parts[PART_COUNT];
    double touched; /* the share of tables that it has used */
    double
        least_blocks; /* where freed chunks have made CacheMemoryContext larger than it need be */
    double index_context_bytes; /* of those in PART_START's child contexts */
    size_t tables, indexes;
    size_t events;   /* of a trace, without the members of lists */
    bool has_census; /* of its relation cache, from a trace */
    struct words assumptions;
};

struct footprint {
    uint64_t start_bytes, catcache_bytes, relcache_bytes;
    uint64_t backend_bytes;                            /* the three together */
    uint64_t index_context_bytes, other_context_bytes; /* within start_bytes */
    uint64_t entry_bytes; /* within catcache_bytes: what the model of that cache has too */
    uint64_t allocated_bytes;
    uint64_t views_bytes, sequences_bytes, functions_bytes;
};

/* `builtin` is the inventory of PostgreSQL's own objects. */
struct backend backend_of_catalog(const struct inventory *own, const struct inventory *builtin,
                                  double touched);

/* Adds what a backend loads when it first checks a privilege that its login has through a role. */
void backend_add_memberships(struct backend *backend, const struct memberships *memberships);

struct backend backend_of_trace(const struct trace *trace, const struct inventory *builtin);
void backend_free(struct backend *backend);

/* How many its caches hold. */
uint64_t backend_names(const struct backend *backend);

/* `size` is a NAMEDATALEN, or VARIABLE_LENGTH. */
struct footprint footprint_at(const struct backend *backend, uint32_t size);

/*
 * The place of the backend that is in the middle by memory, when each counts by its events. A
 * connection that did next to nothing then does not speak for those that did the work.
 */
size_t median_backend(const struct backend *backends, size_t count);

struct footprint_report {
    const struct backend *backend; /* of several recorded ones, the median */
    const struct backend *largest; /* NULL unless there are several */
    size_t backend_count;
    const struct inventory *own; /* NULL for traces */
    const struct inventory *builtin;
    const uint32_t *sizes;
    size_t size_count;
    uint32_t connections;
    uint32_t own_size; /* that of a live database's server, or else a stock server's */
    size_t unread;     /* statements of SQL that were not understood */
};

void write_footprint_json(FILE *file, const struct footprint_report *report);
void write_footprint(FILE *file, enum format format, const struct footprint_report *report);

#endif
