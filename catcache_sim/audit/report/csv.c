/* An audit as a catalog of the objects that have findings, which --accept reads back. */
#include "audit/report/report.h"

#include "support/output/document.h"

#include <stdlib.h>

/* From the gravest. */
enum finding_kind {
    NO_FINDING,
    DUPLICATE,
    COLLISION,
    REFUSED,
    CUT,
    HEADROOM
};

static const char *const finding_words[] = {"",        "duplicate", "collision",
                                            "refused", "cut",       "headroom"};

/* For each object, a list of its marks. */
struct marks {
    const struct dataset *catalog;
    struct string_pool texts;
    struct link {
        uint32_t text, next;
    } * links; /* counted from 1 */
    size_t count;
    struct marked {
        uint32_t first, last;
        enum finding_kind gravest;
    } * objects;
};

static void add_mark(struct marks *marks, uint32_t id, enum finding_kind kind, const char *mark)
{
    struct marked *object = &marks->objects[id];
    const uint32_t text = string_intern(&marks->texts, mark, strlen(mark));
    if (object->last != 0 && marks->links[object->last - 1].text == text)
        return;
    APPEND(marks->links, marks->count, (struct link){.text = text});
    if (object->last != 0)
        marks->links[object->last - 1].next = (uint32_t)marks->count;
    else
        object->first = (uint32_t)marks->count;
    object->last = (uint32_t)marks->count;
    if (object->gravest == NO_FINDING || kind < object->gravest)
        object->gravest = kind;
}

static void mark_names(struct marks *marks, const struct ids *ids, enum finding_kind kind,
                       uint32_t namedatalen)
{
    char mark[MARK_SIZE];
    mark_of_name(mark, finding_words[kind], namedatalen);
    for (size_t i = 0; i < ids->count; i++)
        add_mark(marks, ids->items[i], kind, mark);
}

static void mark_conflicts(struct marks *marks, const struct conflicts *conflicts,
                           uint32_t namedatalen)
{
    for (size_t i = 0; i < conflicts->count; i++) {
        char room[MARK_SIZE];
        const char *mark = mark_of_conflict(room, marks->catalog, conflicts, i, namedatalen);
        for (size_t member = 0; member < conflicts->items[i].count; member++)
            add_mark(marks, conflict_members(conflicts, i)[member],
                     namedatalen == ANY_SIZE ? DUPLICATE : COLLISION, mark);
    }
}

static struct marks marks_of(const struct audit_findings *findings)
{
    struct marks marks = {.catalog = findings->encodings[0].names.catalog};
    string_pool_init(&marks.texts);
    marks.objects = allocate_zeroed(marks.catalog->count, sizeof *marks.objects);
    mark_conflicts(&marks, &findings->encodings[0].duplicates, ANY_SIZE);
    for (size_t size = 0; size < findings->plan.size_count; size++) {
        for (size_t encoding = 0; encoding < findings->plan.encoding_count; encoding++) {
            const struct size_findings *at = &findings->encodings[encoding].sizes[size];
            mark_conflicts(&marks, &at->collisions, at->namedatalen);
            mark_names(&marks, &at->refused, REFUSED, at->namedatalen);
            mark_names(&marks, &at->cut_without_collision, CUT, at->namedatalen);
            mark_names(&marks, &at->without_headroom, HEADROOM, at->namedatalen);
        }
    }
    return marks;
}

/* The caller frees it. */
static char *joined_marks(const struct marks *marks, uint32_t id)
{
    size_t size = 0;
    for (uint32_t at = marks->objects[id].first; at != 0; at = marks->links[at - 1].next)
        size += strlen(string_at(&marks->texts, marks->links[at - 1].text)) + 1;
    char *joined = allocate_zeroed(size, 1);
    char *end = joined;
    for (uint32_t at = marks->objects[id].first; at != 0; at = marks->links[at - 1].next)
        end = stpcpy(stpcpy(end, end > joined ? " " : ""),
                     string_at(&marks->texts, marks->links[at - 1].text));
    return joined;
}

static void write_object(FILE *file, const struct marks *marks, uint32_t id)
{
    const struct dataset *catalog = marks->catalog;
    const struct catalog_object *object = &catalog_objects(catalog)[id];
    char line[16];
    snprintf(line, sizeof line, "%.0u", object->line);
    char *at_sizes = joined_marks(marks, id);
    const char *const fields[] = {kind_name(object->kind),
                                  dataset_string(catalog, object->schema),
                                  dataset_string(catalog, object->parent),
                                  dataset_string(catalog, object->name),
                                  subkind_name(object->kind),
                                  dataset_string(catalog, object->arguments),
                                  finding_words[marks->objects[id].gravest],
                                  dataset_string(catalog, object->file),
                                  line,
                                  at_sizes};
    write_csv_row(file, fields, LENGTH_OF(fields));
    free(at_sizes);
}

void audit_write_csv(FILE *file, const struct audit_findings *findings)
{
    struct marks marks = marks_of(findings);
    fputs("kind,schema,parent,name,subkind,arguments,finding,file,line,at_sizes\n", file);
    for (uint32_t id = 0; id < marks.catalog->count; id++)
        if (marks.objects[id].gravest != NO_FINDING)
            write_object(file, &marks, id);
    for (size_t i = 0; i < findings->unread.count; i++) {
        const struct remark *unread = &findings->unread.items[i];
        const char *const fields[] = {kind_name(KIND_UNREAD),
                                      "",
                                      "",
                                      name_of_unread(unread),
                                      "",
                                      "",
                                      "unread",
                                      unread->place.file,
                                      text_of("%u", unread->place.line),
                                      "unread"};
        write_csv_row(file, fields, LENGTH_OF(fields));
    }
    string_pool_free(&marks.texts);
    free(marks.links);
    free(marks.objects);
}
