/* Says what the arms of a comparison are made of: servers, or parts of the model. */
#include "experiment/report/report.h"

static struct words arms_with(const struct results *results, const char *part)
{
    struct words labels = {0};
    for (size_t arm = 0; !is_control(results, arm); arm++)
        if (words_have(&results->arms[arm].parts, part))
            words_add(&labels, arm_label(results, arm));
    return labels;
}

/* What all arms share is no news, unless details were asked for. */
static void add_parts(struct document *document, const struct results *results, bool detailed)
{
    const size_t without_control = results->arm_count - 1;
    struct words described = {0};
    for (size_t arm = 0; arm < without_control; arm++) {
        const struct arm *own = &results->arms[arm];
        for (size_t i = 0; i < own->parts.count; i++) {
            const struct words labels = arms_with(results, own->parts.items[i]);
            const bool is_in_all = labels.count == without_control;
            if (words_have(&described, own->parts.items[i]) || (is_in_all && !detailed))
                continue;
            words_add(&described, own->parts.items[i]);
            document_add(document, BLOCK_ITEM, "In %s (%s): %s",
                         is_in_all ? "all" : words_join(&labels, ", "), own->parts.items[i],
                         own->part_descriptions.items[i]);
        }
    }
    if (arms_with(results, "hashname").count == without_control)
        document_add(document, BLOCK_ITEM,
                     "Names get PostgreSQL's hash values from libpgname's faster code. To time the "
                     "server's own code, add +strlen to a size.");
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
    document_add(
        document, BLOCK_ITEM,
        "Ratios are of the backends' CPU time, and sys is the kernel's share of it. Faults "
        "are page faults in one operation, and cache is what a backend uses of "
        "CacheMemoryContext.");
}

void report_add_arms(struct document *document, const struct results *results, bool detailed)
{
    if (results_have_workloads(results, WORKLOAD_SERVER))
        add_servers(document, results);
    add_parts(document, results, detailed);
}
