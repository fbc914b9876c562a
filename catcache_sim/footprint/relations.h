/* What the relation cache holds for one of the user's relations or indexes. */
#ifndef FOOTPRINT_RELATIONS_H
#define FOOTPRINT_RELATIONS_H

#include "footprint/inventory.h"

void count_open_relation(struct census *census, const struct relation *relation);
void count_open_index(struct census *census, const struct index *index);

struct small_context index_context(const struct index *index);
size_t index_row_length(const struct index *index);

/* What a backend holds of PostgreSQL's own catalogs. `builtin` is their inventory. */

/* A new backend, once it has been asked for its memory. */
void count_start(struct census *census, const struct inventory *builtin);

/* What its first ordinary queries on the user's tables add to that. */
void count_first_queries(struct census *census, const struct inventory *builtin);

/* The copy of its catalog's descriptor that a cache makes at first use. */
struct request cache_descriptor(const struct inventory *builtin, enum syscache_id cache,
                                uint32_t version);

/* Those of pg_class and pg_index, which the relation cache starts from. */
void count_bootstrap_descriptors(struct census *census, const struct inventory *builtin,
                                 uint32_t version);

#endif
