/*
 * Models a migration. For each table: check that its name is free, create it, use it, alter it and
 * use it again, and drop an earlier one. Each change invalidates the table's rows in pg_class,
 * pg_type and pg_attribute, and each use loads them anew.
 *
 * Left out: writing the catalogs, and the relation cache's rebuilds.
 */
#include "layout/rows.h"
#include "support/fail.h"
#include "worker/workloads/script.h"

#include <stdlib.h>

enum {
    TABLES = 100,
    KEPT_TABLES = 50,
    COLUMNS = 8,
    NAME_CHECKS = 2,
    WARM_UP_PASSES = 7,
    ROWS = 4 + 2 * COLUMNS
};

struct table_rows {
    struct step searches[ROWS]; /* the two by name in a schema come first */
};

static struct step search_for(struct script *script, enum syscache_id id, table_key key,
                              size_t length, uint32_t oid)
{
    struct catcache *cache = catcache_get(script->caches, id);
    return (struct step){.type = EVENT_SEARCH,
                         .cache = (uint8_t)id,
                         .key = key,
                         .row_count = 1,
                         .first_row = script_add_row(script, cache, key, length, oid)};
}

static void make_rows(struct script *script, uint32_t table, struct step *step)
{
    const uint32_t oid = FIRST_USER_OID + 3 * table;
    const datum relation = integer_key(oid);
    const table_key by_name = {{table_name_key(&script->keys, table), integer_key(PUBLIC_SCHEMA)}};
    const size_t class_row = row_length_with(PG_CLASS_ROW, by_name.values[0]);
    const size_t type_row = row_length_with(PG_TYPE_ROW, by_name.values[0]);
    *step++ = search_for(script, RELNAMENSP, by_name, class_row, oid);
    *step++ = search_for(script, TYPENAMENSP, by_name, type_row, oid + 2);
    *step++ = search_for(script, RELOID, (table_key){{relation}}, class_row, oid);
    *step++ = search_for(script, TYPEOID, (table_key){{integer_key(oid + 2)}}, type_row, oid + 2);
    for (uint32_t column = 1; column <= COLUMNS; column++) {
        const datum name = name_key(&script->keys, column_name(column));
        const size_t row = row_length_with(PG_ATTRIBUTE_ROW, name);
        *step++ = search_for(script, ATTNAME, (table_key){{relation, name}}, row, column);
        *step++ =
            search_for(script, ATTNUM, (table_key){{relation, integer_key(column)}}, row, column);
    }
}

static void add_change(struct script *script, const struct table_rows *table)
{
    for (const struct step *search = table->searches; search < table->searches + ROWS; search++) {
        script_add(script, (struct step){.type = EVENT_INVALIDATE,
                                         .cache = search->cache,
                                         .first_hash = (uint32_t)script->hashes.count,
                                         .hash_count = 1});
        ids_add(&script->hashes, table_key_hash(&cache_of(script, search)->keys, &search->key));
    }
}

static void *prepare(const struct workload_options *options)
{
    struct script *script = script_create(options->cache_limit);
    struct table_rows *tables = allocate_zeroed(TABLES, sizeof *tables);
    script_add(script, (struct step){.type = EVENT_RESET, .cache = SYSCACHE_COUNT});
    for (uint32_t i = 0; i < TABLES; i++) {
        make_rows(script, i, tables[i].searches);
        for (size_t check = 0; check < NAME_CHECKS; check++) {
            struct step absent = tables[i].searches[check];
            absent.row_count = 0;
            script_add(script, absent);
        }
        for (int change = 0; change < 2; change++) {
            add_change(script, &tables[i]);
            for (size_t row = 0; row < ROWS; row++)
                script_add(script, tables[i].searches[row]);
        }
        if (i >= KEPT_TABLES)
            add_change(script, &tables[i - KEPT_TABLES]);
    }
    free(tables);
    return script;
}

/* At 512 it is about as large as an L2, which takes several passes to give up others' data. */
static void warm_up(void *state)
{
    script_run(state, WARM_UP_PASSES * script_period(state), &(struct tally){0});
}

const struct engine ddl_engine = {.prepare = prepare,
                                  .run = script_run,
                                  .describe = script_describe,
                                  .period = script_period,
                                  .warm_up = warm_up};
