/*
 * Models the start of a PostgreSQL 18 backend. Its total at 64 is measured; what it gains or loses
 * at other sizes follows from the structures that hold names.
 */
#include "footprint/inventory.h"

#include "layout/namedatalen.h"

#include <string.h>

/* Measured on 18.3: an empty database's backend at 64. */
enum {
    MEASURED_USED_BYTES = 605928,
    MEASURED_CHILD_USED_BYTES = 138432,
    MEASURED_CHILD_ALLOCATED_BYTES = 223936
};

enum {
    CATALOG_INDEX_NAME_BYTES = 28, /* a typical length */
    PG_OPERATOR_ROW = 72,
    EQUALS_OPERATORS = 61
};

static struct held_names columns_of(const struct inventory *builtin, const char *catalog)
{
    const uint32_t name = string_find(&builtin->catalog->strings, catalog, strlen(catalog));
    for (size_t i = 0; i < builtin->relation_count; i++)
        if (builtin->relations[i].name == name)
            return builtin->relations[i].columns;
    return NO_NAMES;
}

struct request request_for_cache_descriptor(const struct inventory *builtin, enum syscache_id cache,
                                            uint32_t version)
{
    return request_for_descriptor(columns_of(builtin, syscaches[cache].catalog), version);
}

void census_add_bootstrap_descriptors(struct census *census, const struct inventory *builtin,
                                      uint32_t version)
{
    census_add(census, request_for_descriptor(columns_of(builtin, "pg_class"), version), 1);
    census_add(census, request_for_descriptor(columns_of(builtin, "pg_index"), version), 1);
}

static void count_catalogs(struct census *census, const struct inventory *builtin,
                           struct words catalogs)
{
    for (size_t i = 0; i < catalogs.count; i++)
        census_add_relation(census, strlen(catalogs.items[i]),
                            columns_of(builtin, catalogs.items[i]), MODELLED_VERSION);
}

/* The init file has each catalog that has a cache, with that cache's index, and a few more. */
static void count_init_file(struct census *census, const struct inventory *builtin)
{
    static const uint32_t keys_of_other_indexes[] = {1, 2, 2, 3};
    struct words catalogs = WORDS("pg_shseclabel", "pg_db_role_setting");
    for (const struct syscache *cache = syscaches; cache < syscaches + SYSCACHE_COUNT; cache++) {
        census_add_relation(census, CATALOG_INDEX_NAME_BYTES, typical_columns(cache->key_count),
                            MODELLED_VERSION);
        words_add_once(&catalogs, cache->catalog);
    }
    for (size_t i = 0; i < LENGTH_OF(keys_of_other_indexes); i++)
        census_add_relation(census, CATALOG_INDEX_NAME_BYTES,
                            typical_columns(keys_of_other_indexes[i]), MODELLED_VERSION);
    count_catalogs(census, builtin, catalogs);
}

static void count_measuring_query(struct census *census, const struct inventory *builtin)
{
    /*
     * The caches that it uses: their entries that hold a name, and a row's length without it.
     * Fitted to the same backend, and to the query that measured it.
     */
    static const struct {
        enum syscache_id cache;
        size_t entries, row;
    } used[] = {
        {AGGFNOID, 0, 0},
        {AMOID, 1, 33},
        {AMOPOPID, 0, 0},
        {AMOPSTRATEGY, 0, 0},
        {ATTNUM, 2, PG_ATTRIBUTE_ROW},
        {AUTHNAME, 1, PG_AUTHID_ROW},
        {AUTHOID, 1, PG_AUTHID_ROW},
        {DATABASEOID, 1, 68},
        {INDEXRELID, 0, 0},
        {NAMESPACENAME, 1, 85},
        {OPERNAMENSP, 2, PG_OPERATOR_ROW},
        {OPEROID, 2, PG_OPERATOR_ROW},
        {OPFAMILYOID, 1, 40},
        {PROCNAMEARGSNSP, 9, PG_PROC_ROW},
        {PROCOID, 7, PG_PROC_ROW},
        {RELNAMENSP, 1, PG_CLASS_ROW},
        {RELOID, 1, PG_CLASS_ROW},
        {TYPEOID, 7, PG_TYPE_ROW},
    };
    struct catcache_census caches = {.census = census};
    for (size_t i = 0; i < LENGTH_OF(used); i++) {
        census_add(census, request_for_cache_descriptor(builtin, used[i].cache, MODELLED_VERSION),
                   1);
        catcache_census_add_entries(&caches, used[i].cache, used[i].row, TYPICAL_NAME,
                                    used[i].entries);
    }
    count_catalogs(census, builtin, WORDS("pg_backend_memory_contexts"));
}

void census_add_start(struct census *census, const struct inventory *builtin)
{
    count_init_file(census, builtin);
    census_add_bootstrap_descriptors(census, builtin, MODELLED_VERSION);
    count_measuring_query(census, builtin);
    const double counted = usage_used_bytes(census_price(census, DEFAULT_NAMEDATALEN));
    census->fixed.small += MEASURED_USED_BYTES - MEASURED_CHILD_USED_BYTES - counted;
    census->fixed.child_used += MEASURED_CHILD_USED_BYTES;
    census->fixed.child_allocated += MEASURED_CHILD_ALLOCATED_BYTES;
}

/* Fitted to the scenarios of tests/data/footprint: what they load, whatever their tables are. */
void census_add_first_queries(struct census *census, const struct inventory *builtin)
{
    static const enum syscache_id used[] = {STATRELATTINH, TABLESPACEOID, CASTSOURCETARGET};
    for (size_t i = 0; i < LENGTH_OF(used); i++)
        census_add(census, request_for_cache_descriptor(builtin, used[i], MODELLED_VERSION), 1);
    count_catalogs(census, builtin, WORDS("pg_attrdef", "pg_inherits", "pg_trigger"));

    /* One index each of pg_attrdef, pg_index, pg_inherits, pg_constraint and pg_statistic_ext. */
    const struct index index = {.name_bytes = CATALOG_INDEX_NAME_BYTES, .columns = 2};
    for (size_t i = 0; i < 5; i++)
        census_add_open_index(census, &index);

    /* Comparing values of two types, such as a varchar with a literal, loads every "=". */
    struct catcache_census caches = {.census = census};
    catcache_census_add_entries(&caches, OPERNAMENSP, PG_OPERATOR_ROW, one_name(1),
                                EQUALS_OPERATORS);
    catcache_census_add_list(&caches, EQUALS_OPERATORS, one_name(1));
}
