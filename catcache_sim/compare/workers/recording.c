#include "compare/workers/recording.h"

#include "catalog/file/reader.h"
#include "recorder/trace/condense.h"
#include "support/timing.h"

#include <string.h>

/* Of the events. Traces with less cannot speak for those that lack a backend's figures. */
#define LEAST_SHARE_WITH_FIGURES 0.95

/* What recording typically adds to a backend's CPU time. docs/figures.md has the measurements. */
#define RECORDER_SHARE 0.13

static const struct inventory *builtin_inventory(void)
{
    static struct dataset catalog;
    static struct inventory builtin;
    if (catalog.count == 0) {
        catalog = builtin_catalog();
        builtin = take_inventory(&catalog, BUILTIN_OBJECTS);
    }
    return &builtin;
}

static void add_totals(struct trace_totals *totals, const struct trace *trace,
                       const struct backend *backend)
{
    const double cpu_ns = (double)trace->starting_ns + (double)trace->cpu_ns;
    totals->events += (double)backend->events;
    totals->cpu_ns += cpu_ns;
    totals->yardsticks += share_of(cpu_ns, (double)trace->yardstick_ns);
    totals->statements += (double)trace->statements;
    totals->operators += (double)trace->operators;
    for (enum activity activity = 0; activity < ACTIVITY_COUNT; activity++)
        totals->activities[activity] += (double)trace->activities[activity];
    totals->activities[ACTIVITY_STARTING] += (double)backend_names(backend);
}

static void add_figures(struct recording_builder *builder, const struct trace *trace,
                        const struct backend *backend)
{
    if (trace->cpu_ns == 0)
        return;
    add_totals(&builder->with_time, trace, backend);
    if (trace->yardstick_ns == 0)
        return;
    add_totals(&builder->with_counts, trace, backend);
    if (trace->starting_ns > 0)
        add_totals(&builder->with_activities, trace, backend);
}

void recording_add(struct recording_builder *builder, struct trace *trace)
{
    if (builder->backend_count == 0)
        dataset_init(&builder->events, sizeof(struct trace_event));
    if (!condense_trace(&builder->events, &trace->events))
        fail("%s is too long to time: the limit is %s events, and %s that are not repeated hits. "
             "Record for a shorter time, or with --max-events.",
             builder->label, grouped_text(MOST_RECORDING_EVENTS),
             grouped_text(DATASET_MAX_RECORDS));
    ids_add(&builder->ends, (uint32_t)builder->events.sequence.count);
    const struct backend backend = backend_of_trace(trace, builtin_inventory());
    APPEND(builder->backends, builder->backend_count, backend);
    add_figures(builder, trace, &backend);
    builder->incomplete_count += trace->incomplete != NULL;
    trace_free(trace);
}

static struct recording figures_of(const struct recording_builder *builder)
{
    const double backends = (double)builder->backend_count;
    const double events = (double)builder->events.sequence.count - backends; /* less their starts */
    struct recording recording = {.events = events,
                                  .backends = backends,
                                  .backend_ns_per_op = NOT_MEASURED,
                                  .statements_per_op = NOT_MEASURED,
                                  .operators_per_op = NOT_MEASURED};
    const struct trace_totals *active = &builder->with_activities;
    for (enum activity activity = 0; activity < ACTIVITY_COUNT; activity++)
        recording.activities_per_op[activity] = active->events >= LEAST_SHARE_WITH_FIGURES * events
                                                    ? active->activities[activity] / active->events
                                                    : NOT_MEASURED;
    const struct trace_totals *totals = &builder->with_counts;
    if (totals->events >= LEAST_SHARE_WITH_FIGURES * events) {
        const double recorded_ns = totals->yardsticks * yardstick_ns();
        recording.backend_ns_per_op = recorded_ns / (1 + RECORDER_SHARE) / totals->events;
        recording.statements_per_op = totals->statements / totals->events;
        recording.operators_per_op = totals->operators / totals->events;
    } else if (builder->with_time.events >= LEAST_SHARE_WITH_FIGURES * events) {
        recording.backend_ns_per_op = builder->with_time.cpu_ns / builder->with_time.events;
    }
    return recording;
}

static const char *describe_operation(const struct recording_builder *builder, double events)
{
    const char *count = grouped_text((uint64_t)events);
    if (builder->backend_count == 1)
        return text_of("one event, of the %s that were recorded%s", count,
                       builder->incomplete_count > 0 ? ", in a trace that is incomplete" : "");
    const char *all = text_of("one event, of the %s that were recorded in %s", count,
                              counted_text(builder->backend_count, "backend"));
    if (builder->incomplete_count == 0)
        return all;
    return text_of("%s (%s incomplete)", all, grouped_text(builder->incomplete_count));
}

/* What comes from `end` on moves to the front. */
static void rotate(struct ids *sequence, size_t end)
{
    const size_t size = sizeof *sequence->items;
    const size_t moved = sequence->count - end;
    uint32_t *rotated = allocate_zeroed(sequence->count, size);
    memcpy(rotated, sequence->items + end, moved * size);
    memcpy(rotated + moved, sequence->items, end * size);
    free(sequence->items);
    sequence->items = rotated;
}

/* The median backend is played last, so that the caches which a worker ends with are its caches. */
struct workload recording_finish(struct recording_builder *builder)
{
    struct workload workload = {.label = builder->label,
                                .engine = "trace",
                                .kind = WORKLOAD_RECORDED,
                                .axes = CATCACHE_AXES " operator_hash",
                                .recording = figures_of(builder)};
    workload.operation = describe_operation(builder, workload.recording.events);
    const size_t median = median_backend(builder->backends, builder->backend_count);
    rotate(&builder->events.sequence, builder->ends.items[median]);
    workload.input = share_dataset(&builder->events);

    for (size_t i = 0; i < builder->backend_count; i++) {
        if (i == median && builder->backends[i].has_census) {
            struct backend *kept = allocate_for_good(1, sizeof *kept);
            *kept = builder->backends[i];
            workload.backend = kept;
        } else {
            backend_free(&builder->backends[i]);
        }
    }
    free(builder->backends);
    free(builder->ends.items);
    dataset_free(&builder->events);
    return workload;
}
