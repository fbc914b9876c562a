/* A footprint for programs. docs/formats.md describes it. */
#include "footprint/footprint.h"

#include "footprint/inventory.h"
#include "layout/namedatalen.h"
#include "support/output/json.h"

static void put_steps(struct json *json, uint32_t size)
{
    begin_array(json, "steps");
    for (size_t i = 0; i < stepped_structure_count && size != VARIABLE_LENGTH; i++) {
        const struct stepped *structure = &stepped_structures[i];
        begin_object(json, NULL);
        put_text(json, "structure", structure->name);
        put_whole(json, "bytes", request_price(structure->request, size));
        put_whole(json, "same_up_to", stepped_same_up_to(structure, size));
        end_object(json);
    }
    end_array(json);
}

/* A trace says nothing of the disk, or of what its backend did not use. */
static void put_catalogs_part(struct json *json, const struct footprint_report *report,
                              const struct footprint *here, uint32_t size)
{
    if (report->own == NULL) {
        put_null(json, "catalog_heap_bytes");
        put_null(json, "catalog_heap_growth_bytes");
        return;
    }
    const uint64_t heap = catalog_heap_bytes(report->own, report->builtin, size);
    const uint64_t usual_heap =
        catalog_heap_bytes(report->own, report->builtin, DEFAULT_NAMEDATALEN);
    put_whole(json, "catalog_heap_bytes", heap);
    put_count(json, "catalog_heap_growth_bytes", (double)heap - (double)usual_heap);
    put_whole(json, "views_bytes", here->views_bytes);
    put_whole(json, "sequences_bytes", here->sequences_bytes);
    put_whole(json, "functions_bytes", here->functions_bytes);
}

static void put_size(struct json *json, const char *name, const struct footprint_report *report,
                     const struct backend *backend, uint32_t size)
{
    const struct footprint here = footprint_at(backend, size);
    const double growth = (double)here.backend_bytes -
                          (double)footprint_at(backend, DEFAULT_NAMEDATALEN).backend_bytes;
    begin_object(json, name);
    if (size != VARIABLE_LENGTH)
        put_whole(json, "namedatalen", size);
    else
        put_null(json, "namedatalen");
    put_whole(json, "backend_cache_bytes", here.backend_bytes);
    put_whole(json, "backend_allocated_bytes", here.allocated_bytes);
    put_count(json, "backend_cache_growth_bytes", growth);
    put_whole(json, "all_backends_cache_bytes", here.backend_bytes * report->connections);
    put_count(json, "all_backends_cache_growth_bytes", growth * report->connections);
    put_whole(json, "start_bytes", here.start_bytes);
    put_whole(json, "catcache_bytes", here.catcache_bytes);
    put_whole(json, "relcache_bytes", here.relcache_bytes);
    put_catalogs_part(json, report, &here, size);
    put_steps(json, size);
    end_object(json);
}

static void put_backend(struct json *json, const struct footprint_report *report,
                        const struct backend *backend)
{
    put_text(json, "catalog", backend->name);
    put_whole(json, "tables", backend->tables);
    put_whole(json, "indexes", backend->indexes);
    put_words(json, "assumptions", &backend->assumptions);
    begin_array(json, "sizes");
    for (size_t i = 0; i < report->size_count; i++)
        put_size(json, NULL, report, backend, report->sizes[i]);
    end_array(json);
    put_size(json, "variable_length", report, backend, VARIABLE_LENGTH);
}

void write_footprint_json(FILE *file, const struct footprint_report *report)
{
    struct json json = begin_json(file);
    put_whole(&json, "connections", report->connections);
    put_real(&json, "touched_percent", report->backend->touched * 100);
    put_backend(&json, report, report->backend);
    if (report->largest != NULL) {
        put_whole(&json, "backends", report->backend_count);
        begin_object(&json, "largest");
        put_backend(&json, report, report->largest);
        end_object(&json);
    }
    end_json(&json);
}
