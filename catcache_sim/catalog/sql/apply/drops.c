/* DROP: what goes with an object, and what is in the way without CASCADE. */
#include "catalog/sql/apply/statements.h"

static void add_to_drop(struct server *server, struct objects *targets, struct object *object)
{
    if (object == NULL || !object->is_alive || object->dropped_by == server->catalog.drops)
        return;
    object->dropped_by = server->catalog.drops;
    objects_add(server, targets, object);
}

static bool needs_cascade(enum dependency how)
{
    return how == INHERITS_FROM || how == IN_SCHEMA || how == USES;
}

static void add_dependents(struct server *server, struct objects *targets,
                           const struct object *object, bool cascades)
{
    for (enum dependency how = 0; how < DEPENDENCY_COUNT; how++) {
        if (needs_cascade(how) && !cascades)
            continue;
        for (const struct edge *edge = object->dependents[how]; edge != NULL;
             edge = edge->next_dependent)
            if (!edge->is_cut)
                add_to_drop(server, targets, edge->dependent);
    }
}

/* A key's further constraints for partitions go only with the key. */
static struct object *whole_of(struct server *server, const struct object *object)
{
    if (object->kind != KIND_FOREIGN_KEY || object->is_local)
        return object->partner;
    const struct objects keys = dependencies_of(server, object, PARTITION_OF);
    return keys.count > 0 ? keys.items[0] : NULL;
}

/* Whether the model knows all that depends on it, once it goes with its table or view. */
static bool has_known_dependents(const struct object *object)
{
    const struct kind_info *kind = &kinds[object->kind];
    return object->is_array || kind->parent != KIND_NONE ||
           (kind->scope == SCOPE_SCHEMA && kind->base != KIND_TYPE);
}

/* findDependentObjects: first all that goes anyway, and then what is in the way. */
static struct objects drop_with_dependents(struct server *server, struct objects named,
                                           bool cascades)
{
    server->catalog.drops++;
    struct objects targets = {0};
    EACH_OBJECT (object, named)
        add_to_drop(server, &targets, object);
    for (size_t i = 0; i < targets.count; i++) {
        add_to_drop(server, &targets, targets.items[i]->partner);
        add_dependents(server, &targets, targets.items[i], false);
    }
    const size_t unavoidable = targets.count;
    for (size_t i = 0; i < targets.count; i++) {
        add_to_drop(server, &targets, whole_of(server, targets.items[i]));
        add_dependents(server, &targets, targets.items[i], true);
    }
    for (size_t i = targets.count; i-- > 0;) {
        if (i >= unavoidable && !cascades && !doubt_covers(server, targets.items[i]))
            error_raise(server, &error_dependent_objects);
        targets.items[i]->freed_in = server->statement.number;
        namespace_remove(server, targets.items[i]);
    }
    return targets;
}

void drop_cascading(struct server *server, struct objects objects)
{
    drop_with_dependents(server, objects, true);
}

/* A child keeps a column or check that is also its own, or comes from another parent. */
static void add_childrens_members(struct server *server, struct objects *named,
                                  const struct object *member, bool recurses)
{
    EACH_OBJECT (child, table_children(server, member->owner)) {
        struct object *theirs = namespace_find(server, member->kind, child, member->stored, NULL);
        if (theirs == NULL || theirs->parents == 0)
            continue;
        CHANGE(server, theirs->parents, theirs->parents - 1);
        if (!recurses) {
            CHANGE(server, theirs->is_local, true);
        } else if (theirs->parents == 0 && !theirs->is_local) {
            objects_add(server, named, theirs);
            add_childrens_members(server, named, theirs, true);
        }
    }
}

bool object_is_of_kind(const struct object *object, enum object_kind kind)
{
    if (kinds[kind].scope != SCOPE_SCHEMA || object->is_assumed)
        return true;
    if (kind == KIND_TYPE)
        return kinds[object->kind].base == KIND_TYPE;
    return object->kind == kind || (kind == KIND_TABLE && object->kind == KIND_PARTITIONED_TABLE);
}

static bool can_go_alone(struct server *server, const struct object *object)
{
    if (object->partner != NULL && (object->kind == KIND_INDEX || object->kind == KIND_TYPE))
        return false;
    const struct object *cloned =
        kinds[object->kind].backed_by != KIND_NONE && object->partner != NULL ? object->partner
                                                                              : object;
    const bool is_clone = kinds[object->kind].base != KIND_TABLE &&
                          dependencies_of(server, cloned, PARTITION_OF).count > 0;
    return !is_clone && object->parents == 0 && !object->is_identity;
}

void apply_drop(struct server *server, struct object *subject, const struct drop *drop,
                bool recurses)
{
    struct objects named = {0};
    bool reaches_further = false;
    for (size_t i = 0; i < drop->count; i++) {
        const struct target *target = &drop->targets[i];
        struct object *object = lookup_target(server, subject, target, TO_DROP);
        reaches_further |=
            kinds[target->kind].base != KIND_TABLE && kinds[target->kind].base != KIND_VIEW;
        if (object == NULL)
            continue;
        if (!object_is_of_kind(object, target->kind))
            error_raise(server, &error_wrong_object_type);
        if (!can_go_alone(server, object) && !doubt_covers(server, object))
            error_raise(server, &error_dependent_objects);
        objects_add(server, &named, object);
        if (is_inheritable(object))
            add_childrens_members(server, &named, object, recurses);
    }
    const bool is_database = named.count > 0 && named.items[0]->kind == KIND_DATABASE;
    EACH_OBJECT (gone, drop_with_dependents(server, named, drop->cascades || is_database))
        reaches_further |= !has_known_dependents(gone);
    server->doubts.last_drop = server->statement.number;
    if (drop->cascades && reaches_further)
        doubt_raise(server, "a CASCADE");
    else if (named.count > 0 && named.items[0]->kind == KIND_EXTENSION)
        doubt_raise(server, "the drop of an extension");
}
