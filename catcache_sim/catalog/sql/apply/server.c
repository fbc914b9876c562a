#include "catalog/sql/apply/server.h"

#include <stdarg.h>

/* Whatever makes the model work without end also comes through here. */
void add_to(struct server *server, struct objects *objects, struct object *object)
{
    if (server->most_bytes > 0 && server->memory.bytes > server->most_bytes)
        fail("%s:%u: following the SQL this far passes the limit of 1 GiB, and 8 KiB for each "
             "statement; audit it in parts",
             server->statement.place.file, server->statement.place.line);
    REGION_APPEND(&server->memory, objects->items, objects->count, object);
}

struct object *allocate_object(struct server *server, enum object_kind kind, struct object *owner)
{
    struct object *object = region_allocate(&server->memory, sizeof *object);
    object->kind = kind;
    object->owner = owner;
    object->spelling = object->stored = "";
    object->place = server->statement.place;
    object->serial = (uint32_t)server->catalog.objects.count;
    object->created_in = server->statement.number;
    object->is_local = true;
    object->is_scratch = owner != NULL && owner->is_scratch;
    add_to(server, &server->catalog.objects, object);
    return object;
}

struct object *new_holder(struct server *server)
{
    struct object *holder = allocate_object(server, KIND_NONE, NULL);
    holder->is_alive = true;
    return holder;
}

void depend(struct server *server, struct object *dependent, enum dependency how,
            struct object *referenced)
{
    if (dependent == NULL || referenced == NULL || dependent == referenced)
        return;
    struct edge *edge = region_allocate(&server->memory, sizeof *edge);
    *edge = (struct edge){dependent, referenced, referenced->dependents[how],
                          dependent->dependencies[how], false};
    CHANGE(server, referenced->dependents[how], edge);
    CHANGE(server, dependent->dependencies[how], edge);
}

bool cease_depending(struct server *server, struct object *dependent, enum dependency how,
                     const struct object *referenced)
{
    bool depended = false;
    for (struct edge *edge = dependent->dependencies[how]; edge != NULL;
         edge = edge->next_dependency) {
        if (!edge->is_cut && (referenced == NULL || edge->referenced == referenced)) {
            CHANGE(server, edge->is_cut, true);
            depended = true;
        }
    }
    if (referenced == NULL)
        CHANGE(server, dependent->dependencies[how], NULL);
    return depended;
}

static struct objects reversed(struct objects objects)
{
    for (size_t i = 0; i < objects.count / 2; i++) {
        struct object *first = objects.items[i];
        objects.items[i] = objects.items[objects.count - 1 - i];
        objects.items[objects.count - 1 - i] = first;
    }
    return objects;
}

struct objects dependents_of(struct server *server, const struct object *object,
                             enum dependency how)
{
    struct objects found = {0};
    for (struct edge **link = (struct edge **)&object->dependents[how]; *link != NULL;) {
        struct edge *edge = *link;
        if (edge->is_cut || !edge->dependent->is_alive) {
            CHANGE(server, *link, edge->next_dependent); /* or each walk would pass it again */
        } else {
            add_to(server, &found, edge->dependent);
            link = &edge->next_dependent;
        }
    }
    return reversed(found);
}

struct objects dependencies_of(struct server *server, const struct object *object,
                               enum dependency how)
{
    struct objects found = {0};
    for (const struct edge *edge = object->dependencies[how]; edge != NULL;
         edge = edge->next_dependency)
        if (!edge->is_cut && edge->referenced->is_alive)
            add_to(server, &found, edge->referenced);
    return reversed(found);
}

struct objects heirs_of(struct server *server, const struct object *table)
{
    return dependents_of(server, table,
                         table->kind == KIND_PARTITIONED_TABLE ? PARTITION_OF : INHERITS_FROM);
}

struct objects members_of(struct server *server, const struct object *table, enum object_kind base)
{
    struct objects members =
        dependents_of(server, table, base == KIND_INDEX ? INDEX_OF : MEMBER_OF);
    size_t kept = 0;
    for (size_t i = 0; i < members.count; i++)
        if (kinds[members.items[i]->kind].base == base)
            members.items[kept++] = members.items[i];
    return (struct objects){members.items, kept};
}

const char *cut_to(struct server *server, const char *text, size_t limit)
{
    const uint32_t length = encoded_length(server->encoding, text);
    if (length <= limit || length == UNSTORABLE)
        return text;
    return region_text(&server->memory, text,
                       encoding_surviving_bytes(server->encoding, text, limit));
}

const char *stored_name(struct server *server, const char *spelling)
{
    const size_t length = encoded_length(server->encoding, spelling);
    if (length != UNSTORABLE && length > server->reporter.report.longest_name)
        server->reporter.report.longest_name = length;
    return length <= server->limit ? spelling : cut_to(server, spelling, server->limit);
}

const char *server_text(struct server *server, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = region_format(&server->memory, format, arguments);
    va_end(arguments);
    return text;
}
