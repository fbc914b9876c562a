#include "compare/workers/shipped.h"

#include "catalog/file/reader.h"
#include "compare/workers/recording.h"

#define WIDTH_AXES "size name_storage compiler"

static const struct shipped {
    const char *name;
    const char *engine;
    enum bundled input;
    enum workload_kind kind;
    const char *axes;
    const char *operation;
} shipped[] = {
    {"lookup", "lookup", BUNDLED_CATALOG, WORKLOAD_STRESS, CATCACHE_AXES,
     "a search by name, hit or negative hit"},
    {"pgbench", NULL, BUNDLED_PGBENCH, WORKLOAD_RECORDED, NULL,
     "a recorded event of 1,000 TPC-B transactions"},
    {"pgbench-init", NULL, BUNDLED_PGBENCH_INIT, WORKLOAD_RECORDED, NULL,
     "a recorded event of pgbench -i, from empty caches"},
    {"orm", NULL, BUNDLED_ORM, WORKLOAD_RECORDED, NULL, "a recorded event of an ORM's queries"},
    {"partitions", NULL, BUNDLED_PARTITIONS, WORKLOAD_RECORDED, NULL,
     "a recorded event of queries on 200 partitions"},
    {"ddl-traffic", NULL, BUNDLED_DDL, WORKLOAD_RECORDED, NULL, "a recorded event of migrations"},
    {"introspection", NULL, BUNDLED_INTROSPECTION, WORKLOAD_RECORDED, NULL,
     "a recorded event of queries on the catalogs"},
    {"wide", "wide", BUNDLED_NOTHING, WORKLOAD_STRESS, CATCACHE_AXES,
     "a search in the caches of 5,000 tables"},
    {"ddl", "ddl", BUNDLED_NOTHING, WORKLOAD_STRESS, CATCACHE_AXES,
     "a search or invalidation while tables come and go"},
    {"operators", "operators", BUNDLED_NOTHING, WORKLOAD_STRESS,
     "size split_test operator_hash compiler", "a search of the parser's operator cache"},
    {"descriptors", "descriptors", BUNDLED_NOTHING, WORKLOAD_STRESS, WIDTH_AXES,
     "a column of a descriptor that a plan fills"},
    {"large-plans", "large_plans", BUNDLED_NOTHING, WORKLOAD_STRESS, WIDTH_AXES,
     "a column of a descriptor that a large plan fills"},
    {"relations", "relations", BUNDLED_NOTHING, WORKLOAD_STRESS, WIDTH_AXES,
     "a column that is planned among many relations"},
    {"row-reads", "row_reads", BUNDLED_NOTHING, WORKLOAD_STRESS, WIDTH_AXES,
     "a row in a short scan of pg_attribute"},
    {"long-scans", "long_scans", BUNDLED_NOTHING, WORKLOAD_STRESS, WIDTH_AXES,
     "a row in a long scan of pg_attribute"},
    {"name-copies", "name_copies", BUNDLED_NOTHING, WORKLOAD_STRESS, WIDTH_AXES,
     "a name that is copied to be sorted or hashed"},
    {"row-writes", "row_writes", BUNDLED_NOTHING, WORKLOAD_STRESS, WIDTH_AXES,
     "a row that is added to pg_attribute, and logged"},
    {"start", "start", BUNDLED_NOTHING, WORKLOAD_STRESS, WIDTH_AXES,
     "a name that a new backend loads"},
    {"recovery", "recovery", BUNDLED_NOTHING, WORKLOAD_STRESS, TABLE_AXES " smgr_hash",
     "an smgropen during WAL replay"},
    {"buffers", "buffers", BUNDLED_NOTHING, WORKLOAD_STRESS, TABLE_AXES,
     "a buffer lookup, with replacement on a miss"},
    {"locks", "locks", BUNDLED_NOTHING, WORKLOAD_STRESS, TABLE_AXES,
     "a small transaction after a huge one"},
};

struct words workload_names(void)
{
    struct words names = {0};
    for (size_t i = 0; i < LENGTH_OF(shipped); i++)
        words_add(&names, shipped[i].name);
    return names;
}

static const struct shipped *shipped_named(const char *name)
{
    return &shipped[choice_among("workload", name, workload_names())];
}

const char *workload_operation(const char *name)
{
    return shipped_named(name)->operation;
}

bool workload_takes_catalog(const char *name)
{
    return shipped_named(name)->input == BUNDLED_CATALOG;
}

struct workload shipped_workload(const char *name, const struct dataset *catalog)
{
    const struct shipped *recipe = shipped_named(name);
    struct workload workload = {.label = recipe->name,
                                .engine = recipe->engine,
                                .kind = recipe->kind,
                                .axes = recipe->axes};
    if (recipe->kind == WORKLOAD_RECORDED) {
        struct trace trace = read_trace(bundled_source(recipe->input));
        struct recording_builder builder = {.label = recipe->name};
        recording_add(&builder, &trace);
        workload = recording_finish(&builder);
    } else if (catalog != NULL && workload_takes_catalog(name)) {
        workload.input = share_dataset(catalog);
    } else {
        struct dataset input;
        if (recipe->input == BUNDLED_CATALOG)
            input = builtin_catalog();
        else
            dataset_init(&input, 0);
        workload.input = share_dataset(&input);
        dataset_free(&input);
    }
    workload.operation = recipe->operation;
    return workload;
}
