/* An audit as a catalog of the objects that have findings, which --accept reads back. */
#include "audit/report/report.h"
#include "support/output/document.h"

#include <stdlib.h>

static void mark(const char **findings, const struct ids *ids, const char *finding)
{
    for (size_t i = 0; i < ids->count; i++)
        if (findings[ids->items[i]] == NULL)
            findings[ids->items[i]] = finding;
}

/* For each object its gravest finding, or NULL. The caller frees the array. */
static const char **gravest_findings(const struct audit_report *report)
{
    const struct audit *first = &report->encodings[0].audit;
    const char **findings = allocate_zeroed(first->names.catalog->count, sizeof *findings);
    mark(findings, &first->duplicates.members, "duplicate");
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < report->encoding_count * report->size_count; i++) {
            const struct size_findings *at =
                &report->encodings[i / report->size_count].sizes[i % report->size_count];
            mark(findings, &at->collisions.members, "collision");
            mark(findings, pass == 0 ? &at->refused : &at->harmless, pass == 0 ? "refused" : "cut");
            if (pass > 0)
                mark(findings, &at->without_headroom, "headroom");
        }
    }
    return findings;
}

void write_audit_csv(FILE *file, const struct audit_report *report)
{
    const struct dataset *catalog = report->encodings[0].audit.names.catalog;
    const char **findings = gravest_findings(report);
    fputs("kind,schema,parent,name,subkind,arguments,finding,file,line\n", file);
    for (uint32_t id = 0; id < catalog->count; id++) {
        if (findings[id] == NULL)
            continue;
        const struct catalog_object *object = &catalog_objects(catalog)[id];
        char line[16];
        snprintf(line, sizeof line, "%.0u", object->line);
        const char *const fields[] = {kind_name(object->kind),
                                      dataset_string(catalog, object->schema),
                                      dataset_string(catalog, object->parent),
                                      dataset_string(catalog, object->name),
                                      subkind_name(object->kind),
                                      dataset_string(catalog, object->arguments),
                                      findings[id],
                                      dataset_string(catalog, object->file),
                                      line};
        write_csv_row(file, fields, LENGTH_OF(fields));
    }
    for (size_t i = 0; i < unread_count(report); i++) {
        const struct remark *unread = &report->history->unread.items[i];
        const char *const fields[] = {kind_name(KIND_UNREAD),
                                      "",
                                      "",
                                      unread_name(unread),
                                      "",
                                      "",
                                      "unread",
                                      unread->place.file,
                                      text("%u", unread->place.line)};
        write_csv_row(file, fields, LENGTH_OF(fields));
    }
    free(findings);
}
