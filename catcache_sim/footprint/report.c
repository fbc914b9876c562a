/* A footprint for people, as text, Markdown or HTML. */
#include "footprint/footprint.h"

#include "footprint/inventory.h"
#include "layout/namedatalen.h"

#include <math.h>

static const char *growth_text(double bytes)
{
    if (bytes == 0)
        return "";
    return text_of("%s%s", bytes > 0 ? "+" : "", byte_size(bytes));
}

static double growth_at(const struct backend *backend, uint32_t size)
{
    return (double)footprint_at(backend, size).backend_bytes -
           (double)footprint_at(backend, DEFAULT_NAMEDATALEN).backend_bytes;
}

/* People consider the nearest size above the default; or, if they have left that, what it cost. */
static uint32_t next_size(const struct footprint_report *report)
{
    if (report->own_size != DEFAULT_NAMEDATALEN)
        return report->size_count == 1 && report->sizes[0] != report->own_size
                   ? report->sizes[0]
                   : DEFAULT_NAMEDATALEN;
    uint32_t size = report->sizes[0];
    for (size_t i = 1; i < report->size_count; i++)
        if (report->sizes[i] > DEFAULT_NAMEDATALEN &&
            (size <= DEFAULT_NAMEDATALEN || report->sizes[i] < size))
            size = report->sizes[i];
    return size;
}

static const char *subject_of(const struct footprint_report *report)
{
    if (report->largest != NULL)
        return text_of("The median of %zu recorded backends, each counted by its lookups,",
                       report->backend_count);
    if (report->own == NULL)
        return "The recorded backend";
    const char *tables = counted_text(report->own->tables, "table");
    if (report->own->materialized_views > 0)
        tables = text_of("%s and %s", tables,
                         counted_text(report->own->materialized_views, "materialized view"));
    if (report->backend->touched < 1)
        tables = text_of("%g%% of %s", report->backend->touched * 100, tables);
    return text_of("A backend that has used %s", tables);
}

static void add_answer(struct document *document, const struct footprint_report *report,
                       const struct backend *backend, const char *subject, uint32_t connections)
{
    const uint32_t size = next_size(report);
    const struct footprint usual = footprint_at(backend, report->own_size);
    const double growth = growth_at(backend, size) - growth_at(backend, report->own_size);
    const char *all = connections > 1
                          ? text_of(", or %s over %s", byte_size(fabs(growth) * connections),
                                    counted_text(connections, "connection"))
                          : "";
    const char *other = "";
    if (size != report->own_size)
        other = text_of(" At %u it would hold %s %s (%.0f%%)%s.", size, byte_size(fabs(growth)),
                        growth < 0 ? "less" : "more",
                        100 * fabs(growth) / (double)usual.backend_bytes, all);
    document_add(document, BLOCK_PARAGRAPH,
                 "%s holds about %s of caches at %u, in %s of allocated memory.%s", subject,
                 byte_size((double)usual.backend_bytes), report->own_size,
                 byte_size((double)usual.allocated_bytes), other);
}

/* Starts a row of a grid, and returns its size. The last is that of variable-length names. */
static uint32_t begin_row(struct document *document, const struct footprint_report *report,
                          size_t row)
{
    const uint32_t size = row < report->size_count ? report->sizes[row] : VARIABLE_LENGTH;
    grid_cell(document, "%s", size != VARIABLE_LENGTH ? text_of("%u", size) : "varlen");
    return size;
}

static void add_bytes(struct document *document, uint64_t bytes)
{
    grid_cell(document, "%s", byte_size((double)bytes));
}

static void add_totals(struct document *document, const struct footprint_report *report,
                       const struct backend *backend, uint32_t connections)
{
    grid_begin(document, text_of(">size|>backend|>over 64%s|>allocated",
                                 connections > 1 ? text_of("|>x %u|>over 64", connections) : ""));
    for (size_t row = 0; row <= report->size_count; row++) {
        const uint32_t size = begin_row(document, report, row);
        const struct footprint here = footprint_at(backend, size);
        add_bytes(document, here.backend_bytes);
        grid_cell(document, "%s", growth_text(growth_at(backend, size)));
        if (connections > 1) {
            add_bytes(document, here.backend_bytes * connections);
            grid_cell(document, "%s", growth_text(growth_at(backend, size) * connections));
        }
        add_bytes(document, here.allocated_bytes);
    }
    grid_end(document);
}

static void add_recorded_parts(struct document *document, const struct footprint_report *report)
{
    document_add(document, BLOCK_HEADING, "Within it");
    grid_begin(document, ">size|>catcache|>relcache entries|>open indexes|>plans, rules|>the rest");
    for (size_t row = 0; row <= report->size_count; row++) {
        const struct footprint here =
            footprint_at(report->backend, begin_row(document, report, row));
        add_bytes(document, here.catcache_bytes);
        add_bytes(document, here.relcache_bytes);
        add_bytes(document, here.index_context_bytes);
        add_bytes(document, here.other_context_bytes);
        add_bytes(document, here.start_bytes - here.index_context_bytes - here.other_context_bytes);
    }
    grid_end(document);
    document_add(document, BLOCK_PARAGRAPH,
                 "Policies and partition bounds count with the plans and rules. The rest includes "
                 "defaults, checks, triggers and the caches' first buckets.");
}

static void add_parts(struct document *document, const struct footprint_report *report)
{
    document_add(document, BLOCK_HEADING, "Within a backend, and on disk");
    grid_begin(document, ">size|>at start|>tables' catcache|>tables' relcache|>on disk|>over 64");
    const uint64_t usual_heap =
        catalog_heap_bytes(report->own, report->builtin, DEFAULT_NAMEDATALEN);
    for (size_t row = 0; row <= report->size_count; row++) {
        const uint32_t size = begin_row(document, report, row);
        const struct footprint here = footprint_at(report->backend, size);
        const uint64_t heap = catalog_heap_bytes(report->own, report->builtin, size);
        add_bytes(document, here.start_bytes);
        add_bytes(document, here.catcache_bytes);
        add_bytes(document, here.relcache_bytes);
        add_bytes(document, heap);
        grid_cell(document, "%s", growth_text((double)heap - (double)usual_heap));
    }
    grid_end(document);
}

static void add_other_objects(struct document *document, const struct footprint_report *report)
{
    const struct inventory *own = report->own;
    if (own == NULL || own->views + own->sequences + own->function_count == 0)
        return;
    document_add(document, BLOCK_HEADING, "On top, in a backend that also uses all of these");
    grid_begin(document, text_of(">size|>%s|>%s|>%s", counted_text(own->views, "view"),
                                 counted_text(own->sequences, "sequence"),
                                 counted_text(own->function_count, "function")));
    for (size_t row = 0; row <= report->size_count; row++) {
        const struct footprint here =
            footprint_at(report->backend, begin_row(document, report, row));
        add_bytes(document, here.views_bytes);
        add_bytes(document, here.sequences_bytes);
        add_bytes(document, here.functions_bytes);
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
             step++, size = stepped_same_up_to(at, size) + 1)
            grid_cell(document, "%zu B to %u", request_price(at->request, size),
                      stepped_same_up_to(at, size));
    }
    grid_end(document);
}

static void add_assumptions(struct document *document, const struct footprint_report *report)
{
    struct words items = {0};
    if (report->own != NULL) {
        words_add(
            &items,
            "PostgreSQL 18, one simple query on each table, and seven catalogs without bloat.");
        words_add(
            &items,
            "Left out: cached plans, what only writes and joins load, failed lookups, and memory "
            "that was freed. A backend at work holds more; record one, and price it with --trace.");
    } else {
        words_add(&items,
                  "Each backend is priced as it was at its end, without what the recorder added. "
                  "Cached plans are in the total, but taken not to grow with the size.");
    }
    words_add(&items, "Only CacheMemoryContext is counted. A backend has other memory, such as "
                      "compiled PL/pgSQL.");
    words_add(&items, "A backend's bytes are those that it uses. It allocates them in blocks that "
                      "double up to 8 MiB, so the allocated figure can be off by a block.");
    words_add(&items, "varlen is a server that does not exist: each name takes its own bytes and "
                      "three more, and in the relation cache a pointer.");
    words_add(&items, "The relation cache is counted. The cache column of compare leaves it out, "
                      "and so grows at other sizes.");
    words_add_all(&items, &report->backend->assumptions);
    for (size_t i = 0; report->largest != NULL && i < report->largest->assumptions.count; i++)
        words_add_once(&items, report->largest->assumptions.items[i]);
    document_add(document, BLOCK_HEADING, "Assumed");
    for (size_t i = 0; i < items.count; i++)
        document_add(document, BLOCK_ITEM, "%s", items.items[i]);
}

void write_footprint(FILE *file, enum format format, const struct footprint_report *report)
{
    if (format == FORMAT_JSON) {
        write_footprint_json(file, report);
        return;
    }
    const char *among =
        report->largest != NULL ? text_of(", the median of %zu", report->backend_count) : "";
    struct document document =
        document_begin(file, format, text_of("Footprint of %s%s", report->backend->name, among));
    add_answer(&document, report, report->backend, subject_of(report), report->connections);
    if (report->unread > 0)
        document_add(&document, BLOCK_WARNING,
                     "%s %s not understood, so tables and other objects may be missing, and these "
                     "figures too low. The audit lists what was not.",
                     counted_text(report->unread, "statement"),
                     report->unread == 1 ? "was" : "were");
    add_totals(&document, report, report->backend, report->connections);
    if (report->own != NULL)
        add_parts(&document, report);
    else
        add_recorded_parts(&document, report);
    add_other_objects(&document, report);
    if (report->largest != NULL) {
        document_add(&document, BLOCK_HEADING, "The largest backend");
        add_answer(&document, report, report->largest, text_of("That of %s", report->largest->name),
                   1);
        add_totals(&document, report, report->largest, 1);
    }
    add_steps(&document);
    add_assumptions(&document, report);
    document_end(&document);
}
