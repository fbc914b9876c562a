#include "experiment/report/report.h"

#include <string.h>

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

static void add_part_descriptions(struct document *document, const struct results *results)
{
    struct words lines = {0};
    for (size_t arm = 0; arm < results->arm_count; arm++)
        for (size_t i = 0; i < results->arms[arm].parts.count; i++)
            words_add_once(&lines, text("%s: %s", results->arms[arm].parts.items[i],
                                        results->arms[arm].part_descriptions.items[i]));
    for (size_t i = 0; i < lines.count; i++)
        document_add(document, BLOCK_ITEM, "%s", lines.items[i]);
}

void add_arms(struct document *document, const struct results *results, bool detailed)
{
    if (has_workloads(results, WORKLOAD_SERVER))
        add_servers(document, results);
    if (results->arms[0].parts.count == 0)
        return;
    add_parts(document, results);
    if (detailed)
        add_part_descriptions(document, results);
}
