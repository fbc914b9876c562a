#include "compare/report/replay.h"

#include "compare/report/numbers.h"
#include "support/output/json.h"

#include <string.h>

static void write_as_json(FILE *file, const struct replay_report *report)
{
    struct json json = begin_json(file);
    put_text(&json, "config", report->config);
#define PUT_COUNT(name) put_whole(&json, #name, report->worker.counts.name);
    REPLAY_COUNTS(PUT_COUNT)
#undef PUT_COUNT
    put_words(&json, "first_mismatches", &report->worker.mismatches);
    end_json(&json);
}

static void add_verdict(struct document *document, const struct worker_report *worker)
{
    if (worker->counts.mismatches == 0)
        document_add(document, BLOCK_PARAGRAPH,
                     "The model agrees with the recording: no mismatch.");
    else
        document_add(document, BLOCK_PARAGRAPH,
                     "The model departs from the recording in %s, starting with:",
                     counted(worker->counts.mismatches, "place"));
    for (size_t i = 0; i < worker->mismatches.count; i++)
        document_add(document, BLOCK_ITEM, "%s", worker->mismatches.items[i]);
}

static void add_count(struct document *document, const char *name, uint64_t count)
{
    struct words words = {0};
    words_add_split(&words, name, "_");
    grid_cell(document, "%s", words_join(&words, " "));
    grid_cell(document, "%s", grouped(count));
}

void write_replay(FILE *file, enum format format, const struct replay_report *report)
{
    if (format == FORMAT_JSON) {
        write_as_json(file, report);
        return;
    }
    const struct worker_report *worker = &report->worker;
    struct document document =
        document_begin(file, format, text("Replay of %s on %s", report->trace, report->config));
    add_verdict(&document, worker);
    grid_begin(&document, "simulated|>count");
#define ADD_COUNT(name) add_count(&document, #name, worker->counts.name);
    REPLAY_COUNTS(ADD_COUNT)
#undef ADD_COUNT
    grid_end(&document);
    if (worker->counts.cut_names > 0)
        document_add(&document, BLOCK_PARAGRAPH,
                     "The hashes of names that this size cuts were not checked. Names that merge "
                     "with another when cut change the work, and show as mismatches.");
    if (report->detailed) {
        const struct counters counters = counters_from(worker);
        document_add(&document, BLOCK_VERBATIM, "%s", shape_line(&counters));
    }
    document_end(&document);
}
