/* An audit as a catalog of the objects that have findings, which --accept reads back. */
#include "audit/report/report.h"
#include "support/output/document.h"

#include <stdlib.h>

static void mark(const char **gravest, const struct ids *ids, const char *finding)
{
    for (size_t i = 0; i < ids->count; i++)
        if (gravest[ids->items[i]] == NULL)
            gravest[ids->items[i]] = finding;
}

/* Counts through the sizes of one encoding after another. */
static const struct size_findings *nth_size(const struct audit_findings *findings, size_t n)
{
    const size_t sizes = findings->plan.size_count;
    return &findings->encodings[n / sizes].sizes[n % sizes];
}

/* For each object its gravest finding, or NULL. The caller frees the array. */
static const char **gravest_findings(const struct audit_findings *findings)
{
    const struct encoding_findings *first = &findings->encodings[0];
    const char **gravest = allocate_zeroed(first->names.catalog->count, sizeof *gravest);
    mark(gravest, &first->duplicates.members, "duplicate");
    const size_t count = findings->plan.encoding_count * findings->plan.size_count;
    for (size_t i = 0; i < count; i++) {
        mark(gravest, &nth_size(findings, i)->collisions.members, "collision");
        mark(gravest, &nth_size(findings, i)->refused, "refused");
    }
    for (size_t i = 0; i < count; i++) {
        mark(gravest, &nth_size(findings, i)->cut_without_collision, "cut");
        mark(gravest, &nth_size(findings, i)->without_headroom, "headroom");
    }
    return gravest;
}

void audit_write_csv(FILE *file, const struct audit_findings *findings)
{
    const struct dataset *catalog = findings->encodings[0].names.catalog;
    const char **gravest = gravest_findings(findings);
    fputs("kind,schema,parent,name,subkind,arguments,finding,file,line\n", file);
    for (uint32_t id = 0; id < catalog->count; id++) {
        if (gravest[id] == NULL)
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
                                      gravest[id],
                                      dataset_string(catalog, object->file),
                                      line};
        write_csv_row(file, fields, LENGTH_OF(fields));
    }
    for (size_t i = 0; i < findings->unread.count; i++) {
        const struct remark *unread = &findings->unread.items[i];
        const char *const fields[] = {kind_name(KIND_UNREAD),
                                      "",
                                      "",
                                      filters_name_of_unread(unread),
                                      "",
                                      "",
                                      "unread",
                                      unread->place.file,
                                      text_of("%u", unread->place.line)};
        write_csv_row(file, fields, LENGTH_OF(fields));
    }
    free(gravest);
}
