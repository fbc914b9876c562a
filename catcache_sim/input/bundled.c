/* The files of input/data, which the assembler builds into the driver. */
#include "input/bundle.h"
#include "input/source.h"

BUNDLE(catalog_file, "input/data/postgres-18.csv");
BUNDLE(pgbench_trace, "input/data/pgbench-tpcb.trace.gz");
BUNDLE(pgbench_init_trace, "input/data/pgbench-init.trace.gz");
BUNDLE(orm_trace, "input/data/orm.trace.gz");
BUNDLE(partitions_trace, "input/data/partitions.trace.gz");
BUNDLE(ddl_trace, "input/data/ddl.trace.gz");
BUNDLE(introspection_trace, "input/data/introspection.trace.gz");
BUNDLE(export_query, "input/data/export.sql");

struct source bundled_source(enum bundled which)
{
    static const struct {
        const char *name, *start, *end;
    } files[] = {
        [BUNDLED_CATALOG] = {BUNDLED_CATALOG_NAME, catalog_file_start, catalog_file_end},
        [BUNDLED_PGBENCH] = {"the pgbench trace", pgbench_trace_start, pgbench_trace_end},
        [BUNDLED_PGBENCH_INIT] = {"the pgbench -i trace", pgbench_init_trace_start,
                                  pgbench_init_trace_end},
        [BUNDLED_ORM] = {"the orm trace", orm_trace_start, orm_trace_end},
        [BUNDLED_PARTITIONS] = {"the partitions trace", partitions_trace_start,
                                partitions_trace_end},
        [BUNDLED_DDL] = {"the ddl trace", ddl_trace_start, ddl_trace_end},
        [BUNDLED_INTROSPECTION] = {"the introspection trace", introspection_trace_start,
                                   introspection_trace_end},
        [BUNDLED_EXPORT_QUERY] = {"the export query", export_query_start, export_query_end},
    };
    return source_from_memory(files[which].name, files[which].start,
                              (uintptr_t)files[which].end - (uintptr_t)files[which].start);
}
