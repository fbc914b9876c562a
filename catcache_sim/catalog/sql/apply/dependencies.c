/* Which object depends on which, as in the server's pg_depend. */
#include "catalog/sql/apply/server.h"

void dependency_add(struct server *server, struct object *dependent, enum dependency how,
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

bool dependency_remove(struct server *server, struct object *dependent, enum dependency how,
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
            objects_add(server, &found, edge->dependent);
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
            objects_add(server, &found, edge->referenced);
    return reversed(found);
}

struct objects table_children(struct server *server, const struct object *table)
{
    return dependents_of(server, table,
                         table->kind == KIND_PARTITIONED_TABLE ? PARTITION_OF : INHERITS_FROM);
}

struct objects table_members(struct server *server, const struct object *table,
                             enum object_kind base)
{
    struct objects members =
        dependents_of(server, table, base == KIND_INDEX ? INDEX_OF : MEMBER_OF);
    size_t kept = 0;
    for (size_t i = 0; i < members.count; i++)
        if (kinds[members.items[i]->kind].base == base)
            members.items[kept++] = members.items[i];
    return (struct objects){members.items, kept};
}
