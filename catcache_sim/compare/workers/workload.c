#include "compare/workers/configs.h"

#include "catalog/file/reader.h"
#include "recorder/trace/reader.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define TABLE_AXES "table split_test compiler"
#define CATCACHE_AXES TABLE_AXES " size name_hash name_storage"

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
    {"pgbench", "warm_trace", BUNDLED_PGBENCH, WORKLOAD_RECORDED, CATCACHE_AXES,
     "a recorded event of TPC-B, in a warm backend"},
    {"pgbench-init", "trace", BUNDLED_PGBENCH_INIT, WORKLOAD_RECORDED, CATCACHE_AXES,
     "a recorded event of pgbench -i, from empty caches"},
    {"wide", "wide", BUNDLED_NOTHING, WORKLOAD_STRESS, CATCACHE_AXES,
     "a search in the caches of 5,000 tables"},
    {"ddl", "ddl", BUNDLED_NOTHING, WORKLOAD_STRESS, CATCACHE_AXES,
     "a search or invalidation while tables come and go"},
    {"operators", "operators", BUNDLED_NOTHING, WORKLOAD_STRESS,
     "size split_test operator_hash compiler", "a search of the parser's operator cache"},
    {"recovery", "recovery", BUNDLED_NOTHING, WORKLOAD_STRESS, TABLE_AXES " smgr_hash",
     "an smgropen during WAL replay"},
    {"buffers", "buffers", BUNDLED_NOTHING, WORKLOAD_STRESS, TABLE_AXES,
     "a buffer lookup, with replacement on a miss"},
    {"locks", "locks", BUNDLED_NOTHING, WORKLOAD_STRESS, TABLE_AXES,
     "a small transaction after a huge one"},
};

int share_dataset(const struct dataset *dataset)
{
    const int descriptor = memfd_create("catcache_sim", MFD_CLOEXEC);
    FILE *file = descriptor < 0 ? NULL : fdopen(dup(descriptor), "w");
    if (file == NULL || !dataset_write(dataset, file) || fclose(file) != 0)
        fail("cannot pass the input to the workers: %s", strerror(errno));
    return descriptor;
}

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

static struct dataset shipped_input(enum bundled which)
{
    if (which == BUNDLED_CATALOG)
        return builtin_catalog();
    if (which != BUNDLED_NOTHING)
        return read_trace(bundled_source(which)).events;
    struct dataset empty;
    dataset_init(&empty, 0);
    return empty;
}

struct workload recorded_workload(const char *label, struct trace *trace)
{
    const struct trace_event *events = trace->events.records;
    size_t operations = 0;
    for (size_t i = 0; i < trace->events.count; i++)
        operations += events[i].type != EVENT_MEMBER;
    const bool has_windows = keep_windows(&trace->events);
    const struct workload workload = {
        .label = label,
        .operation = text("one event, of the %s that were recorded%s", grouped(operations),
                          trace->incomplete != NULL ? ", in a trace that is incomplete" : ""),
        .engine = has_windows ? "trace_window" : "trace",
        .end_engine = has_windows ? "trace_end" : NULL,
        .kind = WORKLOAD_RECORDED,
        .axes = CATCACHE_AXES,
        .backend_ns_per_op = (double)trace->cpu_ns / (double)operations,
        .input = share_dataset(&trace->events)};
    trace_free(trace);
    return workload;
}

struct workload shipped_workload(const char *name, const struct dataset *catalog)
{
    const struct shipped *recipe = shipped_named(name);
    struct workload workload = {.label = recipe->name,
                                .operation = recipe->operation,
                                .engine = recipe->engine,
                                .kind = recipe->kind,
                                .axes = recipe->axes};
    if (catalog != NULL && workload_takes_catalog(name)) {
        workload.input = share_dataset(catalog);
    } else {
        struct dataset input = shipped_input(recipe->input);
        workload.input = share_dataset(&input);
        dataset_free(&input);
    }
    return workload;
}
