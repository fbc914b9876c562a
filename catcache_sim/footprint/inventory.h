/* What a catalog amounts to in PostgreSQL's own tables, with the rows that follow from others. */
#ifndef FOOTPRINT_INVENTORY_H
#define FOOTPRINT_INVENTORY_H

#include "catalog/objects.h"
#include "footprint/structures.h"
#include "support/id_table.h"
#include "support/system/text.h"

enum {
    SEQUENCE_COLUMNS = 3, /* last_value, log_cnt, is_called */
    TYPICAL_SOURCE = 600  /* a guess at a function's body, or a check's expression */
};

/* A relation's rules or policies, as parsed. */
struct trees {
    uint32_t count;
    size_t bytes;
};

struct relation {
    uint32_t schema, name, name_bytes;
    enum object_kind kind;
    bool is_partition, is_in_public, has_not_null, has_indexes;
    bool knows_triggers, knows_defaults, knows_tree;
    struct held_names columns; /* dropped ones too */
    uint32_t dropped_columns, defaults, checks, triggers, partitions, extra_bytes;
    size_t text_chunk_bytes; /* of the names and expressions of its defaults, checks and triggers */
    struct trees rules, policies;
};

static inline bool relation_is_queried(const struct relation *relation)
{
    return kinds[relation->kind].base == KIND_TABLE || relation->kind == KIND_MATERIALIZED_VIEW;
}

static inline bool relation_is_scanned(const struct relation *relation)
{
    return relation_is_queried(relation) && relation->kind != KIND_PARTITIONED_TABLE;
}

struct index {
    uint32_t name_bytes, columns;
    uint32_t support_functions; /* 0 for those of a B-tree */
    uint32_t definition_bytes, tree_bytes;
};

struct function {
    uint32_t name_bytes, definition_bytes;
};

struct inventory {
    const struct dataset *catalog;
    struct relation *relations;
    struct index *indexes;
    struct function *functions;
    size_t relation_count, index_count, function_count;
    struct ids statistics_rows;  /* their lengths */
    size_t unplaced_chunk_bytes; /* of defaults whose table is not known */
    size_t tables, materialized_views, views, sequences, column_types, schemas;
    size_t class_rows, attribute_rows, type_rows, trigger_rows, label_rows;
    size_t plain_constraints, foreign_keys, checks, class_extra_bytes;
    struct listed_names {
        size_t count, bytes;
    } listed[KIND_COUNT];     /* by base kind */
    struct words assumptions; /* what the file did not say */
};

/* Counts a catalog's objects into an inventory. */

enum owner {
    USER_OBJECTS,
    BUILTIN_OBJECTS
};

/* The catalog must outlast it. */
struct inventory take_inventory(const struct dataset *catalog, enum owner owner);
void inventory_free(struct inventory *inventory);

/* What stands in for the things that a catalog file does not say. */

enum {
    TYPICAL_STATISTICS_ROW = 600,
    TYPICAL_TREE = 1000, /* of a policy or a rule */
    TYPICAL_CHECK_TEXT = 400
};

/* How often the catalog did not say. */
struct guesses {
    size_t extra_bytes, toast, index_columns, constraint_kinds, parents;
    size_t statistics, hidden_statistics, dropped_columns, definitions, trees, index_methods;
};

/* Fills in the columns, defaults and views' trees that are missing, and words all assumptions. */
void inventory_complete(struct inventory *inventory, struct guesses *guessed);

/* The catalogs on disk. `size` is a NAMEDATALEN, or VARIABLE_LENGTH. */
uint64_t catalog_heap_bytes(const struct inventory *own, const struct inventory *builtin,
                            uint32_t size);

/* What the relation cache holds for one of the user's relations or indexes. */

void census_add_open_relation(struct census *census, const struct relation *relation);
void census_add_open_index(struct census *census, const struct index *index);

struct small_context index_context(const struct index *index);
size_t index_row_length(const struct index *index);

/* What a backend holds of PostgreSQL's own catalogs. `builtin` is their inventory. */

/* A new backend, once it has been asked for its memory. */
void census_add_start(struct census *census, const struct inventory *builtin);

/* What its first ordinary queries on the user's tables add to that. */
void census_add_first_queries(struct census *census, const struct inventory *builtin);

/* The copy of its catalog's descriptor that a cache makes at first use. */
struct request request_for_cache_descriptor(const struct inventory *builtin, enum syscache_id cache,
                                            uint32_t version);

/* Those of pg_class and pg_index, which the relation cache starts from. */
void census_add_bootstrap_descriptors(struct census *census, const struct inventory *builtin,
                                      uint32_t version);

#endif
