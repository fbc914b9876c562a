/*
 * Models a backend that has queried 5,000 tables (times the scale), so that its caches are far
 * larger than a CPU's L2. Each table leaves what a simple query leaves: its row by name and by oid,
 * a negative entry for pg_catalog, its row type, and some columns and their missing statistics.
 *
 * Left out: the relation cache, which would push still more out of the CPU's caches.
 */
#include "layout/rows.h"
#include "worker/workloads/visits.h"

enum {
    TABLES = 5000,
    COLUMNS = 3,
    OIDS_PER_TABLE = 3
};

static void add_table(struct visits *visits, uint32_t table, const datum *column_names)
{
    const uint32_t oid = FIRST_USER_OID + OIDS_PER_TABLE * table;
    const datum name = table_name_key(&visits->keys, table);
    const datum relation = integer_key(oid);
    const size_t class_row = row_length_with(PG_CLASS_ROW, name);
    visits_add(visits, RELNAMENSP, (table_key){{name, integer_key(CATALOG_SCHEMA)}}, 0, 0);
    visits_add(visits, RELNAMENSP, (table_key){{name, integer_key(PUBLIC_SCHEMA)}}, class_row, oid);
    visits_add(visits, RELOID, (table_key){{relation}}, class_row, oid);
    visits_add(visits, TYPEOID, (table_key){{integer_key(oid + 2)}},
               row_length_with(PG_TYPE_ROW, name), oid + 2);

    const size_t column_row = row_length_with(PG_ATTRIBUTE_ROW, column_names[table % COLUMNS]);
    visits_add(visits, ATTNAME, (table_key){{relation, column_names[table % COLUMNS]}}, column_row,
               oid);
    visits_add(visits, STATRELATTINH, (table_key){{relation, integer_key(1)}}, 0, 0);
    for (uint32_t column = 1; column <= COLUMNS; column++)
        visits_add(visits, ATTNUM, (table_key){{relation, integer_key(column)}}, column_row,
                   oid + column);
}

static void *prepare(const struct workload_options *options)
{
    struct visits *visits = visits_create();
    datum column_names[COLUMNS];
    for (uint32_t column = 0; column < COLUMNS; column++)
        column_names[column] = name_key(&visits->keys, column_name(column));
    for (uint32_t table = 0; table < TABLES * options->scale; table++)
        add_table(visits, table, column_names);
    visits_shuffle(visits, options);
    return visits;
}

const struct engine wide_engine = {
    .prepare = prepare, .run = visits_run, .describe = visits_describe, .warm_up = visits_warm_up};
