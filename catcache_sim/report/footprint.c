#include "report/footprint.h"

#include "layout/namedatalen.h"
#include "report/formats/data.h"

#include <math.h>

static json_t *size_to_json(const struct footprint_report *report, uint32_t size,
                            const struct footprint *at_default)
{
    const struct footprint here = footprint_at(report->model, size);
    const json_int_t growth =
        (json_int_t)here.backend_bytes - (json_int_t)at_default->backend_bytes;
    json_t *steps = json_array();
    for (const struct stepped *at = stepped_structures;
         at < stepped_structures + stepped_structure_count; at++)
        json_array_append_new(steps, json_pack("{ss sI si}", "structure", at->name, "bytes",
                                               (json_int_t)at->bytes(size), "same_up_to",
                                               (int)end_of_step(at, size)));
    const json_int_t heap_growth = (json_int_t)here.heap_bytes - (json_int_t)at_default->heap_bytes;
    json_t *json = json_object();
    put_whole(json, "namedatalen", size);
    put_whole(json, "backend_cache_bytes", here.backend_bytes);
    put_whole(json, "catalog_heap_bytes", here.heap_bytes);
    put(json, "backend_cache_growth_bytes", json_integer(growth));
    put(json, "catalog_heap_growth_bytes", json_integer(heap_growth));
    put_whole(json, "all_backends_cache_bytes", here.backend_bytes * report->connections);
    put(json, "all_backends_cache_growth_bytes", json_integer(growth * report->connections));
    put_whole(json, "start_bytes", here.start_bytes);
    put_whole(json, "catcache_bytes", here.catcache_bytes);
    put_whole(json, "relcache_bytes", here.relcache_bytes);
    put(json, "steps", steps);
    return json;
}

static void write_as_json(FILE *file, const struct footprint_report *report,
                          const struct footprint *at_default)
{
    const struct inventory *own = &report->model->own;
    json_t *sizes = json_array();
    for (size_t i = 0; i < report->size_count; i++)
        json_array_append_new(sizes, size_to_json(report, report->sizes[i], at_default));
    json_t *json = new_json_report();
    put_text(json, "catalog", report->catalog);
    put_whole(json, "tables", own->tables);
    put_whole(json, "indexes", own->index_count);
    put_whole(json, "connections", report->connections);
    put(json, "touched_percent", json_real(report->model->touched * 100));
    put(json, "assumptions", words_to_json(&own->assumptions));
    put(json, "sizes", sizes);
    write_json(file, json);
}

static const char *growth_text(double bytes)
{
    if (bytes == 0)
        return "";
    return text("%s%s", bytes > 0 ? "+" : "", byte_size(bytes));
}

/* About the nearest size above the default, which is the one that people consider. */
static void add_answer(struct document *document, const struct footprint_report *report,
                       const struct footprint *at_default)
{
    uint32_t size = report->sizes[0];
    for (size_t i = 1; i < report->size_count; i++)
        if (report->sizes[i] > DEFAULT_NAMEDATALEN &&
            (size <= DEFAULT_NAMEDATALEN || report->sizes[i] < size))
            size = report->sizes[i];
    const double growth =
        (double)footprint_at(report->model, size).backend_bytes - (double)at_default->backend_bytes;
    const char *tables = counted(report->model->own.tables, "table");
    const char *all = report->connections > 1
                          ? text(", or %s over %s", byte_size(fabs(growth) * report->connections),
                                 counted(report->connections, "connection"))
                          : "";
    if (report->model->touched < 1)
        tables = text("%g%% of %s", report->model->touched * 100, tables);
    const char *other = "";
    if (size != DEFAULT_NAMEDATALEN)
        other = text(" At %u it holds %s %s (%.0f%%)%s.", size, byte_size(fabs(growth)),
                     growth < 0 ? "less" : "more",
                     100 * fabs(growth) / (double)at_default->backend_bytes, all);
    document_add(document, BLOCK_PARAGRAPH,
                 "A backend that has used %s holds about %s of caches at 64.%s", tables,
                 byte_size((double)at_default->backend_bytes), other);
}

static void add_totals(struct document *document, const struct footprint_report *report,
                       const struct footprint *at_default)
{
    const bool many = report->connections > 1;
    grid_begin(document, text(">size|>backend|>over 64|%s>on disk|>over 64",
                              many ? text(">x %u|>over 64|", report->connections) : ""));
    for (size_t i = 0; i < report->size_count; i++) {
        const struct footprint here = footprint_at(report->model, report->sizes[i]);
        const double growth = (double)here.backend_bytes - (double)at_default->backend_bytes;
        grid_cell(document, "%u", report->sizes[i]);
        grid_cell(document, "%s", byte_size((double)here.backend_bytes));
        grid_cell(document, "%s", growth_text(growth));
        if (many) {
            grid_cell(document, "%s", byte_size((double)here.backend_bytes * report->connections));
            grid_cell(document, "%s", growth_text(growth * report->connections));
        }
        grid_cell(document, "%s", byte_size((double)here.heap_bytes));
        grid_cell(document, "%s",
                  growth_text((double)here.heap_bytes - (double)at_default->heap_bytes));
    }
    grid_end(document);

    document_add(document, BLOCK_HEADING, "Within a backend");
    grid_begin(document, ">size|>at start|>tables' catcache|>tables' relcache");
    for (size_t i = 0; i < report->size_count; i++) {
        const struct footprint here = footprint_at(report->model, report->sizes[i]);
        grid_cell(document, "%u", report->sizes[i]);
        grid_cell(document, "%s", byte_size((double)here.start_bytes));
        grid_cell(document, "%s", byte_size((double)here.catcache_bytes));
        grid_cell(document, "%s", byte_size((double)here.relcache_bytes));
    }
    grid_end(document);
}

static void add_steps(struct document *document)
{
    enum {
        STEPS_SHOWN = 3
    };
    document_add(document, BLOCK_HEADING, "The allocator's steps");
    document_add(document, BLOCK_PARAGRAPH,
                 "Requests are rounded up to a power of two, so a size is free until a structure "
                 "crosses one. Each cell gives bytes, and the last size that takes no more.");
    grid_begin(document, "structure|>from 64|>then|>then");
    for (const struct stepped *at = stepped_structures;
         at < stepped_structures + stepped_structure_count; at++) {
        grid_cell(document, "%s", at->name);
        for (uint32_t step = 0, size = DEFAULT_NAMEDATALEN; step < STEPS_SHOWN;
             step++, size = end_of_step(at, size) + 1)
            grid_cell(document, "%zu B to %u", at->bytes(size), end_of_step(at, size));
    }
    grid_end(document);
}

void write_footprint(FILE *file, enum format format, const struct footprint_report *report)
{
    const struct footprint at_default = footprint_at(report->model, DEFAULT_NAMEDATALEN);
    if (format == FORMAT_JSON) {
        write_as_json(file, report, &at_default);
        return;
    }
    struct document document =
        document_begin(file, format, text("Footprint of %s", report->catalog));
    add_answer(&document, report, &at_default);
    add_totals(&document, report, &at_default);
    add_steps(&document);
    document_add(&document, BLOCK_HEADING, "Assumed");
    document_add(&document, BLOCK_ITEM,
                 "PostgreSQL 18, one simple query on each table, and seven catalogs without bloat. "
                 "One column in five has a default. Statistics, used views and plans add memory; "
                 "little of it depends on the size.");
    const struct words *assumptions = &report->model->own.assumptions;
    document_add(&document, BLOCK_ITEM,
                 "The relation cache is counted. The cache column of compare leaves it out, and so "
                 "grows at other sizes.");
    for (size_t i = 0; i < assumptions->count; i++)
        document_add(&document, BLOCK_ITEM, "%s", assumptions->items[i]);
    document_end(&document);
}
