/* What stands between a comparison's answer and its tables, for someone deciding about a server. */
#include "compare/report/report.h"

#include <string.h>

static void add_recorded_row(struct document *document, const struct results *results,
                             size_t workload, size_t arm)
{
    const struct estimate estimate = estimate_arm(results, workload, arm);
    const double reach =
        (estimate.high - estimate.low) / 2 * typical_ns_per_op(results, workload, 0);
    grid_cell(document, "%s", arm_label(results, arm));
    grid_cell(document, "%s", results->workloads[workload].name);
    const double backend_ns = results->workloads[workload].backend_ns_per_op;
    const double added = added_ns(results, workload, arm);
    grid_cell(document, "%+.1f%s", fabs(added) < 0.05 ? 0 : added,
              isfinite(reach) ? text(" +/-%.1f", reach) : "");
    if (excludes_equality(&estimate))
        grid_cell(document, "%s %s", backend_share_text(results, workload, arm),
                  estimate.ratio > 1 ? "more" : "less");
    else if (backend_ns > 0 && isfinite(reach))
        grid_cell(document, "within %.3f%%", ceil((fabs(added) + reach) / backend_ns * 1e5) / 1e3);
    else
        grid_cell(document, "none shown");
    grid_cell(document, "%s", added_bytes_text(added_bytes(results, workload, arm)));
}

static void add_recorded(struct document *document, const struct results *results)
{
    grid_begin(document, "config|traffic|>ns an event|>of a backend|>cache");
    for (size_t workload = 0; workload < results->workload_count; workload++)
        if (results->workloads[workload].kind == WORKLOAD_RECORDED)
            for (size_t arm = 1; !is_control(results, arm); arm++)
                add_recorded_row(document, results, workload, arm);
    grid_end(document);
    bool knows_backends = true;
    for (size_t workload = 0; workload < results->workload_count; workload++)
        if (results->workloads[workload].kind == WORKLOAD_RECORDED &&
            results->workloads[workload].backend_ns_per_op == 0)
            knows_backends = false;
    document_add(document, BLOCK_ITEM,
                 "The share is an estimate, %s. It is a floor: a larger size costs a real server "
                 "more in the parser's operator cache, which no trace shows. catcache_sim servers "
                 "measures the whole.",
                 knows_backends ? "from the model's time and the recorded backend's own CPU time"
                                : "from a catalog cache that takes 1-5% of a backend's time");
}

static void add_parts(struct document *document, const struct results *results)
{
    struct words lists = {0};
    bool has_our_hashname = false;
    for (size_t arm = 0; !is_control(results, arm); arm++) {
        words_add_once(&lists, words_join(&results->arms[arm].parts, ", "));
        has_our_hashname = has_our_hashname || words_have(&results->arms[arm].parts, "hashname");
    }
    struct words clauses = {0};
    for (size_t i = 0; i < lists.count; i++) {
        struct words labels = {0};
        for (size_t arm = 0; !is_control(results, arm); arm++)
            if (strcmp(words_join(&results->arms[arm].parts, ", "), lists.items[i]) == 0)
                words_add_once(&labels, arm_label(results, arm));
        words_add(&clauses, text("%s in %s", lists.items[i],
                                 lists.count == 1 ? "all" : words_join(&labels, ", ")));
    }
    document_add(
        document, BLOCK_ITEM, "Parts: %s.%s", words_join(&clauses, "; "),
        has_our_hashname
            ? " The part hashname is libpgname's code; PostgreSQL as it is today is 64+strlen."
            : "");
}

static bool uses_catcache(const struct results *results)
{
    return varies_in_size(results) || has_workloads(results, WORKLOAD_RECORDED);
}

static void add_servers(struct document *document, const struct results *results)
{
    grid_begin(document, "config|server|>NAMEDATALEN|>catalog on disk");
    for (size_t arm = 0; !is_control(results, arm); arm++) {
        grid_cell(document, "%s", arm_label(results, arm));
        grid_cell(document, "%s", results->arms[arm].built_as);
        grid_cell(document, "%u", results->arms[arm].namedatalen);
        grid_cell(document, "%s", bytes_text(counters_at(results, 0, arm)->catalog_bytes));
    }
    grid_end(document);
    document_add(document, BLOCK_ITEM,
                 "Ratios are of the backend's CPU time. Wall time includes the client's, and cache "
                 "is what the backend uses of CacheMemoryContext.");
}

void add_summary(struct document *document, const struct results *results)
{
    if (has_workloads(results, WORKLOAD_SERVER))
        add_servers(document, results);
    if (has_workloads(results, WORKLOAD_RECORDED))
        add_recorded(document, results);
    if (results->arms[0].parts.count == 0)
        return;
    document_add(document, BLOCK_ITEM,
                 "The cache column counts the entries and buckets of the timed table alone.%s",
                 uses_catcache(results) ? " A backend also has a relation cache, which grows at "
                                          "other sizes: catcache_sim footprint counts both."
                                        : "");
    add_parts(document, results);
}

void add_part_descriptions(struct document *document, const struct results *results)
{
    struct words lines = {0};
    for (size_t arm = 0; arm < results->arm_count; arm++)
        for (size_t i = 0; i < results->arms[arm].parts.count; i++)
            words_add_once(&lines, text("%s: %s", results->arms[arm].parts.items[i],
                                        results->arms[arm].part_descriptions.items[i]));
    if (lines.count > 0)
        document_add(document, BLOCK_HEADING, "Parts");
    for (size_t i = 0; i < lines.count; i++)
        document_add(document, BLOCK_ITEM, "%s", lines.items[i]);
}
