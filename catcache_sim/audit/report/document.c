/* An audit for people, as text, Markdown or HTML. */
#include "audit/report/report.h"

#include "layout/namedatalen.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    ROWS_PER_TABLE = 1000
};

struct writer {
    struct document document;
    const struct audit_findings *findings;
    size_t longest_list;
    const struct measured_names *names; /* of the encoding that is being written */
};

static const char *catalog_string(const struct writer *writer, uint32_t offset)
{
    return dataset_string(writer->names->catalog, offset);
}

static size_t shown_of(const struct writer *writer, size_t count)
{
    return count <= writer->longest_list ? count : writer->longest_list;
}

static void add_remainder(struct writer *writer, enum block block, size_t count)
{
    if (shown_of(writer, count) < count)
        document_add(&writer->document, block, "... and %s more; --all lists them.",
                     grouped_text(count - shown_of(writer, count)));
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

enum {
    WHERE_SIZE = 4200
};

/* A live database has no lines, so there it is the object's parent or schema. */
static const char *where_is(const struct writer *writer, const struct catalog_object *object,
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

/* In the form that editors and CI know from compilers. */
static void add_located(struct writer *writer, uint32_t id, const char *severity,
                        const char *message)
{
    char where[WHERE_SIZE];
    document_add(&writer->document, BLOCK_LOCATED, "%s: %s: %s",
                 where_is(writer, measured_object(writer->names, id), where), severity, message);
}

static void add_conflict(struct writer *writer, const struct conflict *conflict,
                         const uint32_t *members, uint32_t size)
{
    if (conflict->consequence != NULL) {
        char *sentence = consequence_describe(writer->names, conflict->consequence, members);
        add_located(writer, members[1], "error", sentence);
        free(sentence);
        return;
    }
    add_place(writer, conflict, measured_object(writer->names, members[0]));
    for (size_t i = 0; i < shown_of(writer, conflict->count); i++) {
        const struct catalog_object *object = measured_object(writer->names, members[i]);
        char where[WHERE_SIZE];
        document_add(&writer->document, BLOCK_SUBITEM, "%-10s %s (%s)", kind_name(object->kind),
                     measured_name(writer->names, members[i]), where_is(writer, object, where));
    }
    add_remainder(writer, BLOCK_SUBITEM, conflict->count);
    const char *name = measured_name(writer->names, members[0]);
    if (size > 0)
        document_add(
            &writer->document, BLOCK_SUBITEM, "%-10s %.*s", "stored as",
            (int)whole_characters(name, measured_stored_bytes(writer->names, members[0], size)),
            name);
}

static void add_conflicts(struct writer *writer, const char *heading,
                          const struct conflicts *conflicts, uint32_t size)
{
    if (conflicts->count > 0)
        document_add(&writer->document, BLOCK_HEADING, "%s", heading);
    for (size_t i = 0; i < shown_of(writer, conflicts->count); i++)
        add_conflict(writer, &conflicts->items[i], conflict_members(conflicts, i), size);
    add_remainder(writer, BLOCK_ITEM, conflicts->count);
}

static void add_located_name(struct writer *writer, uint32_t id, const struct size_findings *at)
{
    const struct measured_names *names = writer->names;
    const char *name = measured_name(names, id);
    const char *fault = measured_why_reserved(names, id);
    const char *severity = "error";
    if (fault != NULL) {
        fault = text_of("is refused: %s", fault);
    } else if (names->lengths[id] == UNSTORABLE) {
        fault = text_of("cannot be written in %s", encoding_name(names->encoding));
    } else if (names->lengths[id] < at->namedatalen) {
        fault = text_of("has %u bytes, which leaves only %u", names->lengths[id],
                        at->namedatalen - 1 - names->lengths[id]);
    } else if (measured_is_refused(names, id, at->namedatalen)) {
        fault = text_of("has %u bytes, and %s", names->lengths[id],
                        measured_object(names, id)->kind == KIND_STANDBY
                            ? "so matches no standby's name"
                            : "is refused");
    } else {
        severity = "warning";
        fault = text_of(
            "is cut to \"%.*s\"",
            (int)whole_characters(name, measured_stored_bytes(names, id, at->namedatalen)), name);
    }
    add_located(writer, id, severity,
                text_of("%s \"%s\" %s.", kind_name(measured_object(names, id)->kind), name, fault));
}

static void add_names(struct writer *writer, const char *heading, const struct ids *ids);

static void add_faulty_names(struct writer *writer, const char *heading, const struct ids *ids,
                             const struct size_findings *at)
{
    if (!writer->findings->has_sql) {
        add_names(writer, heading, ids);
        return;
    }
    if (ids->count > 0)
        document_add(&writer->document, BLOCK_HEADING, "%s", heading);
    for (size_t i = 0; i < shown_of(writer, ids->count); i++)
        add_located_name(writer, ids->items[i], at);
    add_remainder(writer, BLOCK_PARAGRAPH, ids->count);
}

static void add_remarks(struct writer *writer, const char *heading, const char *severity,
                        const struct remarks *remarks)
{
    if (remarks->count > 0)
        document_add(&writer->document, BLOCK_HEADING, "%s", heading);
    for (const struct remark *remark = remarks->items;
         remark < remarks->items + shown_of(writer, remarks->count); remark++)
        document_add(&writer->document, BLOCK_LOCATED, "%s:%u: %s: %s", remark->place.file,
                     remark->place.line, severity, remark->text);
    add_remainder(writer, BLOCK_PARAGRAPH, remarks->count);
}

/* There may be hundreds, so each reason has one line, with its first file. */
static void add_skipped(struct writer *writer, const struct remarks *skipped)
{
    struct words reasons = {0};
    if (skipped->count > 0)
        document_add(&writer->document, BLOCK_HEADING, "Passed over");
    for (size_t i = 0; i < skipped->count; i++) {
        const struct remark *first = &skipped->items[i];
        if (writer->longest_list != SIZE_MAX && words_have(&reasons, first->text))
            continue;
        words_add(&reasons, first->text);
        size_t more = 0;
        for (size_t other = i + 1; other < skipped->count && writer->longest_list != SIZE_MAX;
             other++)
            more += strcmp(skipped->items[other].text, first->text) == 0;
        document_add(&writer->document, BLOCK_LOCATED, "%s%s: %s", first->place.file,
                     more > 0 ? text_of(", and %s more", grouped_text(more)) : "", first->text);
    }
}

/* A long list goes out as several tables, so that none need be held whole. */
static void add_names(struct writer *writer, const char *heading, const struct ids *ids)
{
    struct document *document = &writer->document;
    if (ids->count > 0)
        document_add(document, BLOCK_HEADING, "%s", heading);
    const size_t shown = shown_of(writer, ids->count);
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
        grid_cell(document, "%s%s%s", where_is(writer, object, where), reserved != NULL ? ": " : "",
                  reserved != NULL ? reserved : "");
        if ((i + 1) % ROWS_PER_TABLE == 0 || i + 1 == shown)
            grid_end(document);
    }
    add_remainder(writer, BLOCK_PARAGRAPH, ids->count);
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

static void add_size(struct writer *writer, const struct size_findings *at)
{
    const char *where =
        text_of("at %u in %s", at->namedatalen, encoding_name(writer->names->encoding));
    add_conflicts(writer, text_of("Collisions %s", where), &at->collisions, at->namedatalen);
    add_faulty_names(writer, text_of("Refused %s", where), &at->refused, at);
    add_faulty_names(writer,
                     text_of("Without %s to spare %s",
                             counted_text(writer->findings->plan.gates.headroom, "byte"), where),
                     &at->without_headroom, at);
    add_faulty_names(writer, text_of("Cut without colliding %s", where), &at->cut_without_collision,
                     at);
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
    for (size_t i = 0; i < findings->reading_count; i++)
        if (!findings->readings[i].is_ours || reading_passed_over_text(&findings->readings[i]))
            document_add(&writer.document, BLOCK_ITEM, "%s",
                         reading_describe(&findings->readings[i]));
    add_log_in_warning(&writer, &findings->encodings->sizes[findings->plan.main_size]);
    add_lost_names_warning(&writer);
    if (!findings->plan.is_brief)
        add_summary(&writer);
    if (findings->plan.judges_main_size_only && !findings->plan.is_brief)
        document_add(&writer.document, BLOCK_PARAGRAPH,
                     "Only %d decides the exit status; --namedatalen audits another size in full.",
                     DEFAULT_NAMEDATALEN);
    else if (!findings->plan.judges_main_size_only)
        document_add(
            &writer.document, BLOCK_PARAGRAPH,
            "Any size but 64 means building the server and every extension yourself: "
            "packaged extensions will not load, and pg_upgrade refuses a stock cluster. Below "
            "%d, initdb fails. --suggest proposes new names instead.",
            SMALLEST_FOR_INITDB);

    add_conflicts(&writer, "Duplicates at any size", &findings->encodings[0].duplicates, 0);
    add_names(&writer, "Names that look cut", &findings->encodings[0].look_cut);
    for (const struct encoding_findings *found = findings->encodings; found < end; found++) {
        writer.names = &found->names;
        const struct size_findings *first = &found->sizes[findings->plan.main_size];
        add_size(&writer, first);
        for (const struct size_findings *at = found->sizes;
             at < found->sizes + findings->plan.size_count; at++)
            if (at != first && !findings->plan.judges_main_size_only)
                add_size(&writer, at);
    }
    if (findings->has_sql) {
        const struct size_findings *at = &findings->encodings->sizes[findings->plan.main_size];
        add_remarks(&writer, "Unsure", "warning", &findings->encodings->unsure);
        add_remarks(&writer, "Not understood", "warning", &findings->unread);
        add_remarks(&writer, text_of("Statements that would fail at %u", at->namedatalen), "note",
                    &at->failures);
        add_skipped(&writer, &findings->skipped);
    }
    document_end(&writer.document);
}
