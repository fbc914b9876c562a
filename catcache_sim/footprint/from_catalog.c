/*
 * Models a PostgreSQL 18 backend that has planned "select *" on each table and materialized view.
 * It reaches partitions through their parents, and names the tables of public without their schema.
 * Views, sequences and functions are counted apart, since a backend may use none of them.
 *
 * Left out: cached plans, the type cache, and what relations.c leaves out.
 */
#include "footprint/footprint.h"

#include "footprint/inventory.h"
#include "layout/chunk_size.h"

enum {
    COMMON_BUILTIN_TYPES = 8, /* fitted to tests/data/footprint: a catalog gives no column's type */
    PG_SEQUENCE_ROW = 81
};

static void count_class_entries(struct catcache_census *caches, const struct relation *relation)
{
    const struct held_names name = one_name(relation->name_bytes);
    const size_t row = PG_CLASS_ROW + relation->extra_bytes;
    catcache_census_add_entries(caches, RELOID, row, name, 1);
    if (relation->is_partition)
        return;
    catcache_census_add_entries(caches, RELNAMENSP, row, name, 1);
    if (relation->is_in_public) /* it was sought in pg_catalog first */
        catcache_census_add_negative_entries(caches, RELNAMENSP, name, 1);
}

/* The planner asks for the width of each column that it scans. */
static void count_statistics(struct catcache_census *caches, const struct inventory *own)
{
    size_t columns = 0;
    for (size_t i = 0; i < own->relation_count; i++)
        if (relation_is_scanned(&own->relations[i]))
            columns += own->relations[i].columns.count - own->relations[i].dropped_columns;
    for (size_t i = 0; i < own->statistics_rows.count; i++)
        catcache_census_add_entries(caches, STATRELATTINH, own->statistics_rows.items[i], NO_NAMES,
                                    1);
    catcache_census_add_negative_entries(caches, STATRELATTINH, NO_NAMES,
                                         columns - own->statistics_rows.count);
}

static void count_tables(struct backend *backend, const struct inventory *own)
{
    struct census *relcache = &backend->parts[PART_RELCACHE];
    struct catcache_census caches = {.census = &backend->parts[PART_CATCACHE]};
    for (size_t i = 0; i < own->relation_count; i++) {
        if (relation_is_queried(&own->relations[i])) {
            census_add_open_relation(relcache, &own->relations[i]);
            count_class_entries(&caches, &own->relations[i]);
        }
    }
    for (size_t i = 0; i < own->index_count; i++) {
        const struct index *index = &own->indexes[i];
        census_add_open_index(relcache, index);
        catcache_census_add_entries(&caches, INDEXRELID, index_row_length(index), NO_NAMES, 1);
        catcache_census_add_entries(&caches, ATTNUM, PG_ATTRIBUTE_ROW, typical_columns(1),
                                    index->columns);
    }
    count_statistics(&caches, own);
    catcache_census_add_entries(&caches, TYPEOID, PG_TYPE_ROW, TYPICAL_NAME,
                                own->column_types + COMMON_BUILTIN_TYPES);
    catcache_census_add_entries(&caches, NAMESPACEOID, PG_NAMESPACE_ROW, TYPICAL_NAME,
                                own->schemas);
    catcache_census_add_entries(&caches, NAMESPACENAME, PG_NAMESPACE_ROW, TYPICAL_NAME,
                                own->schemas);
    catcache_census_add_buckets(&caches);
    relcache->fixed.small += (double)own->unplaced_chunk_bytes;
}

static void count_views(struct census *census, const struct inventory *own)
{
    struct catcache_census caches = {.census = census};
    for (size_t i = 0; i < own->relation_count; i++) {
        if (own->relations[i].kind == KIND_VIEW) {
            census_add_open_relation(census, &own->relations[i]);
            count_class_entries(&caches, &own->relations[i]);
        }
    }
}

static void count_sequences(struct census *census, const struct inventory *own)
{
    struct catcache_census caches = {.census = census};
    for (size_t i = 0; i < own->sequences; i++)
        census_add_relation(census, TYPICAL_NAME_BYTES, typical_columns(SEQUENCE_COLUMNS),
                            MODELLED_VERSION);
    catcache_census_add_entries(&caches, RELOID, PG_CLASS_ROW, TYPICAL_NAME, own->sequences);
    catcache_census_add_entries(&caches, SEQRELID, PG_SEQUENCE_ROW, NO_NAMES, own->sequences);
}

/* A call finds a function in a list by name, and again by oid. Both entries hold its source. */
static void count_functions(struct census *census, const struct inventory *own)
{
    struct catcache_census caches = {.census = census};
    for (size_t i = 0; i < own->function_count; i++) {
        const struct function *function = &own->functions[i];
        const struct held_names name = one_name(function->name_bytes);
        catcache_census_add_entries(&caches, PROCNAMEARGSNSP,
                                    PG_PROC_ROW + function->definition_bytes, name, 1);
        catcache_census_add_entries(&caches, PROCOID, PG_PROC_ROW + function->definition_bytes,
                                    name, 1);
        catcache_census_add_list(&caches, 1, name);
    }
}

struct backend backend_of_catalog(const struct inventory *own, const struct inventory *builtin,
                                  double touched)
{
    struct backend backend = {.touched = touched,
                              .tables = own->tables,
                              .indexes = own->index_count,
                              .assumptions = own->assumptions};
    census_add_start(&backend.parts[PART_START], builtin);
    if (own->tables + own->materialized_views > 0 && touched > 0) {
        census_add_first_queries(&backend.parts[PART_FIRST_QUERIES], builtin);
        count_tables(&backend, own);
    }
    count_views(&backend.parts[PART_VIEWS], own);
    count_sequences(&backend.parts[PART_SEQUENCES], own);
    count_functions(&backend.parts[PART_FUNCTIONS], own);
    return backend;
}

/* roles_is_member_of: each role that is reached has a list of the roles that it is in. */
static void count_memberships(struct census *census, const struct memberships *memberships)
{
    struct catcache_census caches = {.census = census};
    catcache_census_add_entries(&caches, AUTHMEMMEMROLE, PG_AUTH_MEMBERS_ROW, NO_NAMES,
                                memberships->all);
    catcache_census_add_list(&caches, memberships->direct, NO_NAMES);
    for (uint32_t i = 0; i < memberships->roles; i++)
        catcache_census_add_list(
            &caches, (memberships->all - memberships->direct) / memberships->roles, NO_NAMES);
    catcache_census_add_buckets(&caches);
    census_add_bytes(census, next_power_of_two((memberships->roles + 2) / 2) * CACHE_BUCKET, 1);
}

void backend_add_memberships(struct backend *backend, const struct memberships *memberships)
{
    enum {
        WORTH_A_WORD = 100 /* further roles, which take 40 KiB */
    };
    if (!memberships->is_known)
        words_add(&backend->assumptions,
                  "The server does not show who is in which role. That makes the result too low "
                  "for a login that is in many.");
    if (memberships->all > 0) {
        count_memberships(&backend->parts[PART_START], memberships);
        words_add(&backend->assumptions,
                  text_of("The login has %s of roles, which are counted with the start.",
                          counted_text(memberships->all, "membership")));
    }
    if (memberships->most_of_any_login > memberships->direct + WORTH_A_WORD)
        words_add(&backend->assumptions,
                  text_of("Another login is in %s, and its backends hold more. Connect as that "
                          "login to count them.",
                          counted_text(memberships->most_of_any_login, "role")));
}
