/* A footprint for programs. docs/formats.md describes it. */
#include "footprint/footprint.h"

#include "footprint/inventory.h"
#include "layout/namedatalen.h"
#include "support/output/json.h"

static void put_steps(struct json *json, uint32_t size)
{
    json_begin_array(json, "steps");
    for (size_t i = 0; i < stepped_structure_count && size != VARIABLE_LENGTH; i++) {
        const struct stepped *structure = &stepped_structures[i];
        json_begin_object(json, NULL);
        json_put_text(json, "structure", structure->name);
        json_put_whole(json, "bytes", request_price(structure->request, size));
        json_put_whole(json, "same_up_to", stepped_same_up_to(structure, size));
        json_end_object(json);
    }
    json_end_array(json);
}

/* A trace says nothing of the disk, or of what its backend did not use. */
static void put_catalogs_part(struct json *json, const struct footprint_report *report,
                              const struct footprint *here, uint32_t size)
{
    if (report->own == NULL) {
        json_put_null(json, "catalog_heap_bytes");
        json_put_null(json, "catalog_heap_growth_bytes");
        return;
    }
    const uint64_t heap = catalog_heap_bytes(report->own, report->builtin, size);
    const uint64_t usual_heap =
        catalog_heap_bytes(report->own, report->builtin, DEFAULT_NAMEDATALEN);
    json_put_whole(json, "catalog_heap_bytes", heap);
    json_put_count(json, "catalog_heap_growth_bytes", (double)heap - (double)usual_heap);
    json_put_whole(json, "views_bytes", here->views_bytes);
    json_put_whole(json, "sequences_bytes", here->sequences_bytes);
    json_put_whole(json, "functions_bytes", here->functions_bytes);
}

static void put_size(struct json *json, const char *name, const struct footprint_report *report,
                     const struct backend *backend, uint32_t size)
{
    const struct footprint here = footprint_at(backend, size);
    const double growth = (double)here.backend_bytes -
                          (double)footprint_at(backend, DEFAULT_NAMEDATALEN).backend_bytes;
    json_begin_object(json, name);
    if (size != VARIABLE_LENGTH)
        json_put_whole(json, "namedatalen", size);
    else
        json_put_null(json, "namedatalen");
    json_put_whole(json, "backend_cache_bytes", here.backend_bytes);
    json_put_whole(json, "backend_allocated_bytes", here.allocated_bytes);
    json_put_count(json, "backend_cache_growth_bytes", growth);
    json_put_whole(json, "all_backends_cache_bytes", here.backend_bytes * report->connections);
    json_put_count(json, "all_backends_cache_growth_bytes", growth * report->connections);
    json_put_whole(json, "start_bytes", here.start_bytes);
    json_put_whole(json, "catcache_bytes", here.catcache_bytes);
    json_put_whole(json, "relcache_bytes", here.relcache_bytes);
    put_catalogs_part(json, report, &here, size);
    put_steps(json, size);
    json_end_object(json);
}

static void put_backend(struct json *json, const struct footprint_report *report,
                        const struct backend *backend)
{
    json_put_text(json, "catalog", backend->name);
    json_put_whole(json, "tables", backend->tables);
    json_put_whole(json, "indexes", backend->indexes);
    json_put_words(json, "assumptions", &backend->assumptions);
    json_begin_array(json, "sizes");
    for (size_t i = 0; i < report->size_count; i++)
        put_size(json, NULL, report, backend, report->sizes[i]);
    json_end_array(json);
    put_size(json, "variable_length", report, backend, VARIABLE_LENGTH);
}

void write_footprint_json(FILE *file, const struct footprint_report *report)
{
    struct json json = json_begin(file);
    json_put_whole(&json, "connections", report->connections);
    json_put_real(&json, "touched_percent", report->backend->touched * 100);
    json_put_whole(&json, "namedatalen", report->own_size);
    json_put_whole(&json, "unread", report->unread);
    put_backend(&json, report, report->backend);
    if (report->largest != NULL) {
        json_put_whole(&json, "backends", report->backend_count);
        json_begin_object(&json, "largest");
        put_backend(&json, report, report->largest);
        json_end_object(&json);
    }
    json_end(&json);
}
