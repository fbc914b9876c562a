#include "catalog/sql/apply/statements.h"

static void add_to_drop(struct server *server, struct objects *targets, struct object *object)
{
    if (object == NULL || !object->is_alive || object->dropped_by == server->catalog.drops)
        return;
    object->dropped_by = server->catalog.drops;
    add_to(server, targets, object);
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
        if (i >= unavoidable && !cascades && !is_uncertain(server, targets.items[i]))
            raise_error(server, &dependent_objects_exist);
        targets.items[i]->freed_in = server->statement.number;
        remove_name(server, targets.items[i]);
    }
    return targets;
}

void drop_cascading(struct server *server, struct objects objects)
{
    drop_with_dependents(server, objects, true);
}

/* A child keeps a column or check that is also its own, or comes from another parent. */
static void add_heirs_members(struct server *server, struct objects *named,
                              const struct object *member, bool recurses)
{
    EACH_OBJECT (heir, heirs_of(server, member->owner)) {
        struct object *theirs = find_stored(server, member->kind, heir, member->stored, NULL);
        if (theirs == NULL || theirs->parents == 0)
            continue;
        CHANGE(server, theirs->parents, theirs->parents - 1);
        if (!recurses) {
            CHANGE(server, theirs->is_local, true);
        } else if (theirs->parents == 0 && !theirs->is_local) {
            add_to(server, named, theirs);
            add_heirs_members(server, named, theirs, true);
        }
    }
}

static bool is_of_kind(const struct object *object, enum object_kind kind)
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

void drop_objects(struct server *server, struct object *subject, const struct drop *drop,
                  bool recurses)
{
    struct objects named = {0};
    bool reaches_further = false;
    for (size_t i = 0; i < drop->count; i++) {
        const struct target *target = &drop->targets[i];
        struct object *object = resolve_target(server, subject, target, TO_DROP);
        reaches_further |=
            kinds[target->kind].base != KIND_TABLE && kinds[target->kind].base != KIND_VIEW;
        if (object == NULL)
            continue;
        if (!is_of_kind(object, target->kind))
            raise_error(server, &wrong_object_type);
        if (!can_go_alone(server, object) && !is_uncertain(server, object))
            raise_error(server, &dependent_objects_exist);
        add_to(server, &named, object);
        if (is_inheritable(object))
            add_heirs_members(server, &named, object, recurses);
    }
    const bool is_database = named.count > 0 && named.items[0]->kind == KIND_DATABASE;
    EACH_OBJECT (gone, drop_with_dependents(server, named, drop->cascades || is_database))
        reaches_further |= !has_known_dependents(gone);
    server->doubts.last_drop = server->statement.number;
    if (drop->cascades && reaches_further)
        cast_doubt(server, "a CASCADE");
    else if (named.count > 0 && named.items[0]->kind == KIND_EXTENSION)
        cast_doubt(server, "the drop of an extension");
}

static struct object *model_for(struct server *server, const struct object *object,
                                struct object *owner, const struct object *named)
{
    struct object *model = new_clone(server, named, owner);
    model->kind = object->kind;
    model->signature = object->signature;
    model->arguments = object->arguments;
    model->table = object->table;
    return model;
}

static void rename_like(struct server *server, struct object *object, const struct object *named)
{
    if (is_inheritable(object) || object->kind == KIND_TRIGGER) {
        EACH_OBJECT (heir, heirs_of(server, object->owner)) {
            struct object *theirs = find_stored(server, object->kind, heir, object->stored, NULL);
            if (theirs != NULL &&
                (theirs->parents > 0 || theirs->dependencies[PARTITION_OF] != NULL))
                rename_like(server, theirs, named);
        }
    }
    take_name(server, object, model_for(server, object, object->owner, named));
}

void rename_object(struct server *server, struct object *subject, const struct rename *rename)
{
    struct object *object = resolve_target(server, subject, &rename->target, TO_RENAME);
    if (object == NULL)
        return;
    const bool takes_any_relation =
        rename->target.kind == KIND_TABLE || rename->target.kind == KIND_INDEX;
    if ((!takes_any_relation && !is_of_kind(object, rename->target.kind)) || object->parents > 0)
        raise_error(server, &wrong_object_type);
    const struct object *named =
        model_for(server, object, object->owner,
                  new_object(server, object->kind, object->owner, rename->new_name));
    declare_object(server, named);
    rename_like(server, object, named);
    struct object *partner = object->partner;
    if (partner != NULL && (object->kind == KIND_INDEX || partner->kind == KIND_INDEX) &&
        server->statement.error == NULL)
        rename_like(server, partner, named);
}

static void move_to(struct server *server, struct object *object, struct object *schema)
{
    struct object *model = model_for(server, object, schema, object);
    model->place = server->statement.place;
    take_name(server, object, model);
}

/* A constraint's name counts in its table's schema, for those that are made up there. */
void set_schema(struct server *server, const struct set_schema *move)
{
    struct object *object = resolve_target(server, NULL, &move->target, TO_RENAME);
    if (object == NULL)
        return;
    struct object *schema =
        resolve(server, (struct reference){.kind = KIND_SCHEMA, .path.name = move->schema});
    if (schema == object->owner)
        return;
    if (object->kind == KIND_INDEX || object->owner == server->session.temporary_schema ||
        (object->kind == KIND_SEQUENCE && dependencies_of(server, object, PART_OF).count > 0))
        raise_error(server, &wrong_object_type);
    const struct objects constraints = members_of(server, object, KIND_CONSTRAINT);
    EACH_OBJECT (constraint, constraints)
        remove_name(server, constraint);
    move_to(server, object, schema);
    EACH_OBJECT (constraint, constraints)
        take_name(server, constraint, constraint);
    EACH_OBJECT (index, members_of(server, object, KIND_INDEX))
        move_to(server, index, schema);
    EACH_OBJECT (column, members_of(server, object, KIND_COLUMN))
        EACH_OBJECT (part, dependents_of(server, column, PART_OF))
            if (part->kind == KIND_SEQUENCE)
                move_to(server, part, schema);
}
