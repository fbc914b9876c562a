#include "footprint/report.h"

#include "footprint/heap.h"
#include "layout/namedatalen.h"
#include "support/output/data.h"

static json_t *steps_to_json(uint32_t size)
{
    json_t *steps = json_array();
    for (size_t i = 0; i < stepped_structure_count && size != VARIABLE_LENGTH; i++) {
        const struct stepped *structure = &stepped_structures[i];
        json_array_append_new(steps, json_pack("{ss sI si}", "structure", structure->name, "bytes",
                                               (json_int_t)request_price(structure->request, size),
                                               "same_up_to", (int)end_of_step(structure, size)));
    }
    return steps;
}

/* A trace says nothing of the disk, or of what its backend did not use. */
static void put_catalogs_part(json_t *json, const struct footprint_report *report,
                              const struct footprint *here, uint32_t size)
{
    if (report->own == NULL) {
        put(json, "catalog_heap_bytes", json_null());
        put(json, "catalog_heap_growth_bytes", json_null());
        return;
    }
    const uint64_t heap = catalog_heap_bytes(report->own, report->builtin, size);
    const uint64_t usual_heap =
        catalog_heap_bytes(report->own, report->builtin, DEFAULT_NAMEDATALEN);
    put_whole(json, "catalog_heap_bytes", heap);
    put(json, "catalog_heap_growth_bytes", json_integer((json_int_t)heap - (json_int_t)usual_heap));
    put_whole(json, "views_bytes", here->views_bytes);
    put_whole(json, "sequences_bytes", here->sequences_bytes);
    put_whole(json, "functions_bytes", here->functions_bytes);
}

static json_t *size_to_json(const struct footprint_report *report, const struct backend *backend,
                            uint32_t size)
{
    const struct footprint here = footprint_at(backend, size);
    const json_int_t growth = (json_int_t)here.backend_bytes -
                              (json_int_t)footprint_at(backend, DEFAULT_NAMEDATALEN).backend_bytes;
    json_t *json = json_object();
    put(json, "namedatalen", size != VARIABLE_LENGTH ? json_integer(size) : json_null());
    put_whole(json, "backend_cache_bytes", here.backend_bytes);
    put_whole(json, "backend_allocated_bytes", here.allocated_bytes);
    put(json, "backend_cache_growth_bytes", json_integer(growth));
    put_whole(json, "all_backends_cache_bytes", here.backend_bytes * report->connections);
    put(json, "all_backends_cache_growth_bytes", json_integer(growth * report->connections));
    put_whole(json, "start_bytes", here.start_bytes);
    put_whole(json, "catcache_bytes", here.catcache_bytes);
    put_whole(json, "relcache_bytes", here.relcache_bytes);
    put_catalogs_part(json, report, &here, size);
    put(json, "steps", steps_to_json(size));
    return json;
}

static void put_backend(json_t *json, const struct footprint_report *report,
                        const struct backend *backend)
{
    json_t *sizes = json_array();
    for (size_t i = 0; i < report->size_count; i++)
        json_array_append_new(sizes, size_to_json(report, backend, report->sizes[i]));
    put_text(json, "catalog", backend->name);
    put_whole(json, "tables", backend->tables);
    put_whole(json, "indexes", backend->indexes);
    put(json, "assumptions", words_to_json(&backend->assumptions));
    put(json, "sizes", sizes);
    put(json, "variable_length", size_to_json(report, backend, VARIABLE_LENGTH));
}

void write_footprint_json(FILE *file, const struct footprint_report *report)
{
    json_t *json = new_json_report();
    put_whole(json, "connections", report->connections);
    put(json, "touched_percent", json_real(report->backend->touched * 100));
    put_backend(json, report, report->backend);
    if (report->largest != NULL) {
        json_t *largest = json_object();
        put_backend(largest, report, report->largest);
        put_whole(json, "backends", report->backend_count);
        put(json, "largest", largest);
    }
    write_json(file, json);
}
