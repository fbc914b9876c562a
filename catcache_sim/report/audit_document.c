#include "report/audit.h"

#include "layout/namedatalen.h"

#include <string.h>

enum {
    ROWS_PER_TABLE = 1000
};

struct writer {
    struct document document;
    const struct audit_report *report;
    const struct measured_names *names; /* of the encoding that is being written */
};

static const char *catalog_string(const struct writer *writer, uint32_t offset)
{
    return dataset_string(writer->names->catalog, offset);
}

static size_t shown_of(const struct writer *writer, size_t count)
{
    return count <= writer->report->longest_list ? count : writer->report->longest_list;
}

static void add_remainder(struct writer *writer, enum block block, size_t count)
{
    if (shown_of(writer, count) < count)
        document_add(&writer->document, block, "... and %s more; --all lists them.",
                     grouped(count - shown_of(writer, count)));
}

static void add_place(struct writer *writer, const struct clash *clash,
                      const struct catalog_object *member)
{
    const struct scope_info *scope = &scopes[clash->scope];
    const char *schema = member->schema != 0 ? catalog_string(writer, member->schema) : "(default)";
    const char *clause = silent_clause(clash->silence);
    document_add(&writer->document, BLOCK_ITEM, "%s%s%s%s%s%s%s:", scope->words,
                 scope->by_schema ? " " : "", scope->by_schema ? schema : "",
                 scope->by_parent ? "." : "",
                 scope->by_parent ? catalog_string(writer, member->parent) : "",
                 clause != NULL ? ", with no error under " : "", clause != NULL ? clause : "");
}

static void add_clash(struct writer *writer, const struct clash *clash, const uint32_t *members,
                      uint32_t size)
{
    add_place(writer, clash, object_at(writer->names, members[0]));
    for (size_t i = 0; i < shown_of(writer, clash->count); i++) {
        const struct catalog_object *object = object_at(writer->names, members[i]);
        if (size > 0)
            document_add(&writer->document, BLOCK_SUBITEM, "%-10s %s", kind_name(object->kind),
                         name_of(writer->names, members[i]));
        else
            document_add(&writer->document, BLOCK_SUBITEM, "%-10s %s (line %u)",
                         kind_name(object->kind), name_of(writer->names, members[i]), object->line);
    }
    add_remainder(writer, BLOCK_SUBITEM, clash->count);
    const char *name = name_of(writer->names, members[0]);
    if (size > 0)
        document_add(&writer->document, BLOCK_SUBITEM, "%-10s %.*s", "stored as",
                     (int)whole_characters(name, stored_bytes(writer->names, members[0], size)),
                     name);
}

static void add_clashes(struct writer *writer, const char *heading, const struct clashes *clashes,
                        uint32_t size)
{
    if (clashes->count > 0)
        document_add(&writer->document, BLOCK_HEADING, "%s", heading);
    for (size_t i = 0; i < shown_of(writer, clashes->count); i++)
        add_clash(writer, &clashes->items[i], clash_members(clashes, i), size);
    add_remainder(writer, BLOCK_ITEM, clashes->count);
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
            grid_begin(document,
                       writer->report->is_live ? "kind|name|>bytes|in" : "kind|name|>bytes|>line");
        const struct catalog_object *object = object_at(writer->names, id);
        grid_cell(document, "%s", kind_name(object->kind));
        grid_cell(document, "%s", name_of(writer->names, id));
        if (writer->names->lengths[id] == UNSTORABLE)
            grid_cell(document, "not in %s", encoding_name(writer->names->encoding));
        else
            grid_cell(document, "%u", writer->names->lengths[id]);
        if (writer->report->is_live)
            grid_cell(
                document, "%s",
                catalog_string(writer, object->parent != 0 ? object->parent : object->schema));
        else
            grid_cell(document, "%u", object->line);
        if ((i + 1) % ROWS_PER_TABLE == 0 || i + 1 == shown)
            grid_end(document);
    }
    add_remainder(writer, BLOCK_PARAGRAPH, ids->count);
}

/* The default size if it was audited, since that is what people run. */
static const struct size_findings *foremost(const struct audit_report *report,
                                            const struct audited *audited)
{
    for (size_t i = 0; i < report->size_count; i++)
        if (audited->sizes[i].namedatalen == DEFAULT_NAMEDATALEN)
            return &audited->sizes[i];
    return audited->sizes;
}

static const char *size_needed(uint32_t size)
{
    return size > LARGEST_NAMEDATALEN ? text("beyond %d", LARGEST_NAMEDATALEN) : text("%u", size);
}

static void add_answer(struct writer *writer, const struct audited *audited)
{
    const struct audit *audit = &audited->audit;
    const struct size_findings *at = foremost(writer->report, audited);
    const char *found =
        at->truncated + at->refused.count == 0
            ? text("all %s fit", counted(audit->objects, "name"))
            : text("of %s, %s cut and %s refused, with %s", counted(audit->objects, "name"),
                   grouped(at->truncated), grouped(at->refused.count),
                   counted(at->collisions.count, "collision"));
    document_add(&writer->document, BLOCK_PARAGRAPH,
                 "At %u in %s, %s.%s The smallest size with no collision is %s, and with no name "
                 "too long %s.",
                 at->namedatalen, encoding_name(audit->names.encoding), found,
                 audit->duplicates.count > 0 ? text(" Used more than once, at any size: %s.",
                                                    counted(audit->duplicates.count, "name"))
                                             : "",
                 size_needed(audit->size_without_collision), size_needed(audit->size_without_cut));
}

static void add_summary(struct writer *writer)
{
    const struct audit_report *report = writer->report;
    struct document *document = &writer->document;
    grid_begin(document, "encoding|>size|>cut|>refused|>collisions|>can be silent");
    for (const struct audited *audited = report->encodings;
         audited < report->encodings + report->encoding_count; audited++) {
        for (const struct size_findings *at = audited->sizes;
             at < audited->sizes + report->size_count; at++) {
            size_t silent = 0;
            for (size_t i = 0; i < at->collisions.count; i++)
                silent += at->collisions.items[i].silence != NEVER_SILENT;
            grid_cell(document, "%s", encoding_name(audited->audit.names.encoding));
            grid_cell(document, "%u", at->namedatalen);
            const size_t counts[] = {at->truncated, at->refused.count, at->collisions.count,
                                     silent};
            for (size_t i = 0; i < LENGTH_OF(counts); i++) {
                grid_cell(document, "%s", grouped(counts[i]));
                grid_tone(document, i > 0 && counts[i] > 0 ? TONE_BAD : TONE_PLAIN);
            }
        }
    }
    grid_end(document);
}

static void add_size(struct writer *writer, const struct size_findings *at)
{
    const char *where =
        text("at %u in %s", at->namedatalen, encoding_name(writer->names->encoding));
    add_clashes(writer, text("Collisions %s", where), &at->collisions, at->namedatalen);
    add_names(writer, text("Refused %s", where), &at->refused);
    add_names(writer, text("Cut without colliding %s", where), &at->harmless);
}

static void add_lost_names_warning(struct writer *writer)
{
    const struct audit_report *report = writer->report;
    const size_t count = report->encodings[0].look_cut.count;
    const char *advice = "This is no all clear: audit the names in your migrations or models too.";
    if (report->is_live)
        document_add(
            &writer->document, BLOCK_WARNING,
            "A live catalog has already lost whatever passed %u bytes. Names that look cut: %s. %s",
            report->source_namedatalen - 1, grouped(count), advice);
    else if (count > 0)
        document_add(&writer->document, BLOCK_WARNING,
                     "No name passes %u bytes, so these may come from a server that has already "
                     "cut them. Names that look cut: %s. %s",
                     report->source_namedatalen - 1, grouped(count), advice);
}

void write_audit_document(FILE *file, enum format format, const struct audit_report *report)
{
    struct writer writer = {document_begin(file, format, text("Audit of %s", report->catalog)),
                            report, &report->encodings[0].audit.names};
    const struct audited *const end = report->encodings + report->encoding_count;
    for (const struct audited *audited = report->encodings; audited < end; audited++)
        add_answer(&writer, audited);
    add_lost_names_warning(&writer);
    add_summary(&writer);
    document_add(&writer.document, BLOCK_PARAGRAPH,
                 "Any size but 64 means building the server and every extension yourself: "
                 "packaged extensions will not load, and pg_upgrade refuses a stock cluster. Below "
                 "%d, initdb fails. "
                 "--suggest proposes new names instead.",
                 SMALLEST_FOR_INITDB);

    add_clashes(&writer, "Duplicates at any size", &report->encodings[0].audit.duplicates, 0);
    add_names(&writer, "Names that look cut", &report->encodings[0].look_cut);
    for (const struct audited *audited = report->encodings; audited < end; audited++) {
        writer.names = &audited->audit.names;
        const struct size_findings *first = foremost(report, audited);
        add_size(&writer, first);
        for (const struct size_findings *at = audited->sizes;
             at < audited->sizes + report->size_count; at++)
            if (at != first)
                add_size(&writer, at);
    }
    document_end(&writer.document);
}
