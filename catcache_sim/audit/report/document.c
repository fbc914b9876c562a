/* An audit for people, as text, Markdown or HTML. */
#include "audit/report/writer.h"

#include "audit/report/folds.h"
#include "layout/namedatalen.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    ROWS_PER_TABLE = 1000
};

static const char *catalog_string(const struct writer *writer, uint32_t offset)
{
    return dataset_string(writer->names->catalog, offset);
}

size_t writer_shown_of(const struct writer *writer, size_t count)
{
    return count <= writer->longest_list ? count : writer->longest_list;
}

void writer_add_remainder(struct writer *writer, enum block block, size_t count)
{
    if (writer_shown_of(writer, count) < count)
        document_add(&writer->document, block, "... and %s more; --all lists them.",
                     grouped_text(count - writer_shown_of(writer, count)));
}

static void add_place(struct writer *writer, const struct conflict *conflict,
                      const struct catalog_object *member)
{
    const struct scope_info *scope = &scopes[conflict->scope];
    const char *schema = member->schema != 0 ? catalog_string(writer, member->schema) : "(default)";
    const char *clause = conflict_clause(conflict->on_conflict);
    document_add(&writer->document, BLOCK_ITEM, "%s%s%s%s%s%s%s:", scope->words,
                 scope->by_schema ? " " : "", scope->by_schema ? schema : "",
                 scope->by_parent ? "." : "",
                 scope->by_parent ? catalog_string(writer, member->parent) : "",
                 clause != NULL ? ", with no error under " : "", clause != NULL ? clause : "");
}

const char *writer_where_is(const struct writer *writer, const struct catalog_object *object,
                            char where[WHERE_SIZE])
{
    const char *file = catalog_string(writer, object->file);
    const uint32_t owner = object->parent != 0 ? object->parent : object->schema;
    if (object->line > 0)
        snprintf(where, WHERE_SIZE, "%s:%u", file, object->line);
    else
        snprintf(where, WHERE_SIZE, "%s%s%s", file, owner != 0 ? ", in " : "",
                 catalog_string(writer, owner));
    return where;
}

static void add_conflict(struct writer *writer, const struct conflict *conflict,
                         const uint32_t *members, uint32_t size)
{
    if (conflict->consequence != NULL) {
        log_add_conflict(writer, conflict->consequence, members);
        return;
    }
    add_place(writer, conflict, measured_object(writer->names, members[0]));
    for (size_t i = 0; i < writer_shown_of(writer, conflict->count); i++) {
        const struct catalog_object *object = measured_object(writer->names, members[i]);
        char where[WHERE_SIZE];
        document_add(&writer->document, BLOCK_SUBITEM, "%-10s %s (%s)", kind_name(object->kind),
                     measured_name(writer->names, members[i]),
                     writer_where_is(writer, object, where));
    }
    writer_add_remainder(writer, BLOCK_SUBITEM, conflict->count);
    const char *name = measured_name(writer->names, members[0]);
    if (size > 0)
        document_add(
            &writer->document, BLOCK_SUBITEM, "%-10s %.*s", "stored as",
            (int)whole_characters(name, measured_stored_bytes(writer->names, members[0], size)),
            name);
}

/* NULL for listed objects, where all that share a stored name are one conflict already. */
static const char *cause_of(const struct consequence *consequence)
{
    if (consequence == NULL)
        return NULL;
    return text_of("%s %s", consequence_outcome(consequence), consequence->stored);
}

static void add_conflicts(struct writer *writer, const char *heading,
                          const struct conflicts *conflicts, uint32_t size)
{
    if (conflicts->count > 0)
        document_add(&writer->document, BLOCK_HEADING, "%s", heading);
    struct folds folds = folds_begin(writer, ERRORS_OF_A_CAUSE);
    for (size_t i = 0; i < conflicts->count; i++)
        folds_add(&folds, i, cause_of(conflicts->items[i].consequence));
    for (size_t i = 0; i < writer_shown_of(writer, folds.count); i++) {
        const size_t index = folds.items[i].index;
        add_conflict(writer, &conflicts->items[index], conflict_members(conflicts, index), size);
        fold_tell_rest(writer, &folds.items[i]);
    }
    folds_end(writer, &folds, BLOCK_ITEM);
}

/* A long list goes out as several tables, so that none need be held whole. */
static void add_names(struct writer *writer, const char *heading, const struct ids *ids)
{
    struct document *document = &writer->document;
    if (ids->count > 0)
        document_add(document, BLOCK_HEADING, "%s", heading);
    const size_t shown = writer_shown_of(writer, ids->count);
    for (size_t i = 0; i < shown; i++) {
        const uint32_t id = ids->items[i];
        if (i % ROWS_PER_TABLE == 0)
            grid_begin(document, "kind|name|>bytes|where");
        const struct catalog_object *object = measured_object(writer->names, id);
        grid_cell(document, "%s", kind_name(object->kind));
        grid_cell(document, "%s", measured_name(writer->names, id));
        if (writer->names->lengths[id] == UNSTORABLE)
            grid_cell(document, "not in %s", encoding_name(writer->names->encoding));
        else
            grid_cell(document, "%u", writer->names->lengths[id]);
        char where[WHERE_SIZE];
        const char *reserved = measured_why_reserved(writer->names, id);
        grid_cell(document, "%s%s%s", writer_where_is(writer, object, where),
                  reserved != NULL ? ": " : "", reserved != NULL ? reserved : "");
        if ((i + 1) % ROWS_PER_TABLE == 0 || i + 1 == shown)
            grid_end(document);
    }
    writer_add_remainder(writer, BLOCK_PARAGRAPH, ids->count);
}

static bool can_be_silent(const struct conflict *conflict)
{
    return conflict->consequence != NULL ? conflict->consequence->effect != EFFECT_ERROR
                                         : conflict->on_conflict != RAISE_ERROR;
}

static void add_summary(struct writer *writer)
{
    const struct audit_findings *findings = writer->findings;
    struct document *document = &writer->document;
    grid_begin(document, "encoding|>size|>cut|>refused|>collisions|>can be silent");
    for (const struct encoding_findings *found = findings->encodings;
         found < findings->encodings + findings->plan.encoding_count; found++) {
        for (const struct size_findings *at = found->sizes;
             at < found->sizes + findings->plan.size_count; at++) {
            size_t silent = 0;
            for (size_t i = 0; i < at->collisions.count; i++)
                silent += can_be_silent(&at->collisions.items[i]);
            grid_cell(document, "%s", encoding_name(found->names.encoding));
            grid_cell(document, "%u", at->namedatalen);
            const size_t counts[] = {at->cut, at->refused.count, at->collisions.count, silent};
            for (size_t i = 0; i < LENGTH_OF(counts); i++) {
                grid_cell(document, "%s", grouped_text(counts[i]));
                grid_tone(document, i > 0 && counts[i] > 0 ? TONE_BAD : TONE_PLAIN);
            }
        }
    }
    grid_end(document);
}

static void add_log_in_warning(struct writer *writer, const struct size_findings *at)
{
    for (size_t i = 0; i < at->cut_without_collision.count; i++) {
        const uint32_t id = at->cut_without_collision.items[i];
        if (measured_cannot_log_in(writer->names, id, at->namedatalen))
            document_add(
                &writer->document, BLOCK_WARNING,
                "Logging in cuts the %s %s inside a character, so its full name will not be found.",
                kind_name(measured_object(writer->names, id)->kind),
                measured_name(writer->names, id));
    }
}

static void add_bad_names(struct writer *writer, const char *heading, const struct ids *ids,
                          uint32_t namedatalen)
{
    if (!writer->findings->has_sql) {
        add_names(writer, heading, ids);
    } else if (ids->count > 0) {
        document_add(&writer->document, BLOCK_HEADING, "%s", heading);
        log_add_bad_names(writer, ids, namedatalen);
    }
}

static const char *heading_for(const struct writer *writer, const char *what,
                               const struct size_findings *at)
{
    return text_of("%s at %u in %s", what, at->namedatalen, encoding_name(writer->names->encoding));
}

#define CUT_HEADING "Cut without colliding"

static bool are_cuts_only_logged(const struct audit_findings *findings)
{
    return findings->has_sql && !gates_fail_on_cut(&findings->plan.gates);
}

static void add_warnings(struct writer *writer, const struct size_findings *at)
{
    if (at->cut_without_collision.count == 0 || !are_cuts_only_logged(writer->findings))
        return;
    document_add(&writer->document, BLOCK_HEADING, "%s", heading_for(writer, CUT_HEADING, at));
    log_add_cut_names(writer, &at->cut_without_collision, at->namedatalen);
}

static void add_faults(struct writer *writer, const struct size_findings *at)
{
    const uint32_t size = at->namedatalen;
    const char *headroom =
        text_of("Without %s to spare", counted_text(writer->findings->plan.gates.headroom, "byte"));
    add_conflicts(writer, heading_for(writer, "Collisions", at), &at->collisions, size);
    add_bad_names(writer, heading_for(writer, "Refused", at), &at->refused, size);
    add_bad_names(writer, heading_for(writer, headroom, at), &at->without_headroom, size);
    if (!are_cuts_only_logged(writer->findings))
        add_bad_names(writer, heading_for(writer, CUT_HEADING, at), &at->cut_without_collision,
                      size);
}

/* In each encoding, the main size comes first. */
static void add_judged_sizes(struct writer *writer,
                             void (*add)(struct writer *, const struct size_findings *))
{
    const struct audit_plan *plan = &writer->findings->plan;
    for (size_t encoding = 0; encoding < plan->encoding_count; encoding++) {
        const struct encoding_findings *found = &writer->findings->encodings[encoding];
        writer->names = &found->names;
        add(writer, &found->sizes[plan->main_size]);
        for (size_t i = 0; i < plan->size_count && !plan->judges_main_size_only; i++)
            if (i != plan->main_size)
                add(writer, &found->sizes[i]);
    }
    writer->names = &writer->findings->encodings[0].names;
}

static void add_lost_names_warning(struct writer *writer)
{
    const struct audit_findings *findings = writer->findings;
    const size_t count = findings->encodings[0].look_cut.count;
    const char *advice = "This is no all clear: audit the names in your migrations or models too.";
    if (findings->is_live)
        document_add(
            &writer->document, BLOCK_WARNING,
            "A live catalog has already lost whatever passed %u bytes. Names that look cut: %s. %s",
            findings->source_namedatalen - 1, grouped_text(count), advice);
    else if (count > 0)
        document_add(&writer->document, BLOCK_WARNING,
                     "No name passes %u bytes, so these may come from a server that has already "
                     "cut them. Names that look cut: %s. %s",
                     findings->source_namedatalen - 1, grouped_text(count), advice);
}

void audit_write_document(FILE *file, enum format format, const struct audit_findings *findings,
                          size_t longest_list)
{
    struct writer writer = {
        document_begin(file, format, text_of("Audit of %s", findings->input_name)), findings,
        longest_list, &findings->encodings[0].names};
    writer.document.keeps_names_whole = !isatty(fileno(file));
    const struct encoding_findings *const end = findings->encodings + findings->plan.encoding_count;
    for (const struct encoding_findings *found = findings->encodings; found < end; found++)
        document_add(&writer.document, BLOCK_PARAGRAPH, "%s", audit_answer(findings, found));
    const uint32_t main_size = findings->plan.sizes[findings->plan.main_size];
    document_add(&writer.document, BLOCK_ITEM, "At %u, the limit for a name is %u bytes.",
                 main_size, main_size - 1);
    for (size_t i = 0; i < findings->reading_count; i++)
        if (!findings->readings[i].is_ours || reading_passed_over_text(&findings->readings[i]))
            document_add(&writer.document, BLOCK_ITEM, "%s",
                         reading_describe(&findings->readings[i]));
    if (findings->has_sql)
        document_add(&writer.document, BLOCK_ITEM,
                     "Names that the server makes up are those of PostgreSQL " MODELLED_VERSIONS
                     ".");
    add_log_in_warning(&writer, &findings->encodings->sizes[findings->plan.main_size]);
    add_lost_names_warning(&writer);
    if (!findings->plan.is_brief)
        add_summary(&writer);
    if (findings->plan.judges_main_size_only && !findings->plan.is_brief)
        document_add(&writer.document, BLOCK_PARAGRAPH,
                     "Only %u decides the exit status; --namedatalen audits another size in full.",
                     main_size);
    else if (!findings->plan.judges_main_size_only)
        document_add(
            &writer.document, BLOCK_PARAGRAPH,
            "Any size but 64 means building the server and every extension yourself: "
            "packaged extensions will not load, and pg_upgrade refuses a stock cluster. Below "
            "%d, initdb fails. --suggest proposes new names instead.",
            SMALLEST_FOR_INITDB);

    /* A log is read from its end, so what fails the audit comes last. */
    add_names(&writer, "Names that look cut", &findings->encodings[0].look_cut);
    if (findings->has_sql)
        log_add_remarks(&writer);
    add_judged_sizes(&writer, add_warnings);
    add_conflicts(&writer, "Duplicates at any size", &findings->encodings[0].duplicates, 0);
    add_judged_sizes(&writer, add_faults);
    document_add(&writer.document, format == FORMAT_TEXT ? BLOCK_VERBATIM : BLOCK_PARAGRAPH, "%s",
                 audit_verdict(findings));
    document_end(&writer.document);
}
