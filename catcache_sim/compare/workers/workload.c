#include "compare/workers/workload.h"

#include "catalog/file/reader.h"
#include "recorder/trace/reader.h"
#include "support/timing.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define TABLE_AXES "table split_test compiler"
#define CATCACHE_AXES TABLE_AXES " size name_hash name_storage eviction"

enum {
    WINDOW_EVENTS = 400000,      /* more than a round's turns use */
    SHIPPED_WINDOW_EVENTS = 2000 /* pgbench repeats itself, and a short window loads sooner */
};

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
     "a recorded event of TPC-B, in a warm backend"},
    {"pgbench-init", NULL, BUNDLED_PGBENCH_INIT, WORKLOAD_RECORDED, NULL,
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

static struct recording recording_of(const struct trace *trace)
{
    const struct trace_event *events = trace->events.records;
    double count = 0;
    double invalidations = 0;
    for (size_t i = 0; i < trace->events.count; i++) {
        count += events[i].type != EVENT_MEMBER;
        invalidations += events[i].type == EVENT_INVALIDATE;
    }
    const double cpu_ns = trace->cpu_ns > 0 ? (double)trace->cpu_ns : NOT_MEASURED;
    const double yardstick = (double)trace->yardstick_ns;
    if (yardstick == 0)
        return (struct recording){count, cpu_ns / count, NOT_MEASURED, NOT_MEASURED, NOT_MEASURED};
    const double catalog_ns =
        (double)trace->catalog_query_ns + invalidations * invalidation_ns(yardstick);
    return (struct recording){.events = count,
                              .backend_ns_per_op = cpu_ns / count * yardstick_ns() / yardstick,
                              .statements_per_op = (double)trace->statements / count,
                              .operators_per_op = (double)trace->operators / count,
                              .catalog_share = catalog_ns / cpu_ns};
}

static const struct backend *recorded_backend(const struct trace *trace)
{
    static struct dataset catalog;
    static struct inventory builtin;
    if (trace->relation_count == 0)
        return NULL;
    if (catalog.count == 0) {
        catalog = builtin_catalog();
        builtin = take_inventory(&catalog, BUILTIN_OBJECTS);
    }
    struct backend *backend = allocate_for_good(1, sizeof *backend);
    *backend = backend_of_trace(trace, &builtin);
    return backend;
}

static struct workload workload_of(const char *label, struct trace *trace, size_t window_events,
                                   bool is_for_eviction)
{
    struct workload workload = {.label = label,
                                .kind = WORKLOAD_RECORDED,
                                .axes = CATCACHE_AXES " operator_hash",
                                .recording = recording_of(trace),
                                .backend = recorded_backend(trace)};
    workload.operation = text("one event, of the %s that were recorded%s",
                              grouped((uint64_t)workload.recording.events),
                              trace->incomplete != NULL ? ", in a trace that is incomplete" : "");
    if (is_for_eviction)
        workload.whole_input = share_dataset(&trace->events);
    workload.engine = keep_windows(&trace->events, window_events) ? "trace_window" : "trace";
    workload.input = share_dataset(&trace->events);
    if (!is_for_eviction)
        workload.whole_input = workload.input;
    trace_free(trace);
    return workload;
}

struct workload recorded_workload(const char *label, struct trace *trace, bool is_for_eviction)
{
    return workload_of(label, trace, WINDOW_EVENTS, is_for_eviction);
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
        workload = workload_of(recipe->name, &trace, SHIPPED_WINDOW_EVENTS, true);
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
