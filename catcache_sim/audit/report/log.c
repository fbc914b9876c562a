/*
 * The findings in SQL, for someone who meets them in a job's log. An error has a short first line,
 * and its names below that. Those of one cause are folded, and so are warnings.
 */
#include "audit/report/writer.h"

#include "audit/report/folds.h"

static void add_error(struct writer *writer, uint32_t id, const char *headline)
{
    char where[WHERE_SIZE];
    document_add(&writer->document, BLOCK_LOCATED, "%s: error: %s",
                 writer_where_is(writer, measured_object(writer->names, id), where), headline);
}

/* The names stand one above the other, so that it shows where they part. */
static void add_name(struct writer *writer, const char *label, const char *name)
{
    document_add(&writer->document, BLOCK_SUBITEM, "%-10s %s", label, name);
}

static void add_object(struct writer *writer, uint32_t id)
{
    add_name(writer, kind_name(measured_object(writer->names, id)->kind),
             measured_name(writer->names, id));
}

void log_add_conflict(struct writer *writer, const struct consequence *consequence,
                      const uint32_t *members)
{
    const struct measured_names *names = writer->names;
    struct document *document = &writer->document;
    const bool has_earlier = consequence->effect != EFFECT_NO_SUFFIX;
    add_error(writer, members[1], consequence_headline(names, consequence, members));
    add_object(writer, members[1]);
    if (has_earlier)
        add_name(writer, consequence->is_miss ? "meant for" : "earlier",
                 measured_name(names, members[0]));
    if (strcmp(measured_name(names, members[0]), consequence->stored) != 0)
        add_name(writer, "stored as", consequence->stored);

    char where[WHERE_SIZE];
    const struct catalog_object *earlier = measured_object(names, members[0]);
    if (consequence->is_made_up[1])
        document_add(document, BLOCK_SUBITEM, "The server makes up the first name.");
    if (has_earlier)
        document_add(document, BLOCK_SUBITEM, "The earlier %s is at %s%s.",
                     kind_name(earlier->kind), writer_where_is(writer, earlier, where),
                     consequence->is_made_up[0] ? ", and the server named it" : "");
    if (consequence->is_defined_otherwise)
        document_add(document, BLOCK_SUBITEM, DEFINED_OTHERWISE);
    document_add(document, BLOCK_SUBITEM, "%s", consequence_outcome(consequence));
    if (consequence->doubt != NULL)
        document_add(document, BLOCK_SUBITEM, UNSURE_BECAUSE " %s.", consequence->doubt);
}

static const char *fault_of(const struct measured_names *names, uint32_t id, uint32_t namedatalen)
{
    const uint32_t length = names->lengths[id];
    if (measured_why_reserved(names, id) != NULL)
        return "a name is reserved";
    if (length == UNSTORABLE)
        return text_of("a name cannot be written in %s", encoding_name(names->encoding));
    if (length < namedatalen)
        return text_of("a name of %u bytes leaves only %u", length, namedatalen - 1 - length);
    if (measured_object(names, id)->kind == KIND_STANDBY)
        return text_of("a name of %u bytes matches no standby", length);
    return text_of("a name of %u bytes is %s", length,
                   measured_is_refused(names, id, namedatalen) ? "refused" : "cut");
}

void log_add_bad_names(struct writer *writer, const struct ids *ids, uint32_t namedatalen)
{
    struct folds folds = folds_begin(writer, ERRORS_OF_A_CAUSE);
    for (size_t i = 0; i < ids->count; i++) {
        const uint32_t id = ids->items[i];
        const char *name = measured_name(writer->names, id);
        const size_t kept = strnlen(name, namedatalen - 1);
        folds_add(&folds, i,
                  text_of("%d %.*s", measured_object(writer->names, id)->kind, (int)kept, name));
    }
    for (size_t i = 0; i < writer_shown_of(writer, folds.count); i++) {
        const uint32_t id = ids->items[folds.items[i].index];
        add_error(writer, id, fault_of(writer->names, id, namedatalen));
        add_object(writer, id);
        const char *reserved = measured_why_reserved(writer->names, id);
        if (reserved != NULL)
            document_add(&writer->document, BLOCK_SUBITEM, "It is refused: %s.", reserved);
        fold_tell_rest(writer, &folds.items[i]);
    }
    folds_end(writer, &folds, BLOCK_PARAGRAPH);
}

/* `heading` may be NULL. */
static void add_folded(struct writer *writer, const char *heading, const char *severity,
                       const struct remarks *remarks)
{
    struct folds folds = folds_begin(writer, WARNINGS_OF_A_CAUSE);
    for (size_t i = 0; i < remarks->count; i++) {
        const struct remark *remark = &remarks->items[i];
        if (!remark->is_told_elsewhere)
            folds_add(&folds, i, remark->cause != NULL ? remark->cause : remark->text);
    }
    if (heading != NULL && folds.count > 0)
        document_add(&writer->document, BLOCK_HEADING, "%s", heading);
    for (size_t i = 0; i < writer_shown_of(writer, folds.count); i++) {
        const struct remark *remark = &remarks->items[folds.items[i].index];
        document_add(&writer->document, BLOCK_LOCATED, "%s%s%.0u: %s%s", remark->place.file,
                     remark->place.line > 0 ? ":" : "", remark->place.line, severity, remark->text);
        if (remark->doubt != NULL)
            document_add(&writer->document, BLOCK_SUBITEM, UNSURE_BECAUSE " %s.", remark->doubt);
        fold_tell_rest(writer, &folds.items[i]);
    }
    folds_end(writer, &folds, BLOCK_PARAGRAPH);
}

void log_add_cut_names(struct writer *writer, const struct ids *ids, uint32_t namedatalen)
{
    const struct measured_names *names = writer->names;
    struct remarks remarks = {allocate_zeroed(ids->count, sizeof *remarks.items), ids->count};
    for (size_t i = 0; i < ids->count; i++) {
        const uint32_t id = ids->items[i];
        const struct catalog_object *object = measured_object(names, id);
        const char *name = measured_name(names, id);
        const char *schema = dataset_string(names->catalog, object->schema);
        const bool shows_schema = kind_of(object)->base == KIND_FUNCTION && *schema != '\0';
        const char *lost =
            name + whole_characters(name, measured_stored_bytes(names, id, namedatalen));
        remarks.items[i] = (struct remark){
            {dataset_string(names->catalog, object->file), object->line},
            .text = text_of("%s \"%s%s%s\" loses \"%s\".", kind_name(object->kind),
                            shows_schema ? schema : "", shows_schema ? "." : "", name, lost)};
    }
    add_folded(writer, NULL, "warning: ", &remarks);
    free(remarks.items);
}

void log_add_remarks(struct writer *writer)
{
    const struct audit_findings *findings = writer->findings;
    const struct size_findings *at = &findings->encodings->sizes[findings->plan.main_size];
    add_folded(writer, "Passed over", "", &findings->skipped);
    add_folded(writer, "Not understood", "warning: ", &findings->unread);
    add_folded(writer, "Unsure", "warning: ", &findings->encodings->unsure);
    add_folded(writer, text_of("Other statements that may fail at %u", at->namedatalen),
               "note: ", &at->failures);
}
