/* RENAME and SET SCHEMA, with all that takes the new name or schema too. */
#include "catalog/sql/apply/statements.h"

static struct object *model_for(struct server *server, const struct object *object,
                                struct object *owner, const struct object *named)
{
    struct object *model = object_clone(server, named, owner);
    model->kind = object->kind;
    model->signature = object->signature;
    model->arguments = object->arguments;
    model->table = object->table;
    return model;
}

static void rename_like(struct server *server, struct object *object, const struct object *named)
{
    if (is_inheritable(object) || object->kind == KIND_TRIGGER) {
        EACH_OBJECT (child, table_children(server, object->owner)) {
            struct object *theirs =
                namespace_find(server, object->kind, child, object->stored, NULL);
            if (theirs != NULL &&
                (theirs->parents > 0 || theirs->dependencies[PARTITION_OF] != NULL))
                rename_like(server, theirs, named);
        }
    }
    namespace_rename(server, object, model_for(server, object, object->owner, named));
}

void apply_rename(struct server *server, struct object *subject, const struct rename *rename)
{
    struct object *object = lookup_target(server, subject, &rename->target, TO_RENAME);
    if (object == NULL)
        return;
    const bool takes_any_relation =
        rename->target.kind == KIND_TABLE || rename->target.kind == KIND_INDEX;
    if ((!takes_any_relation && !object_is_of_kind(object, rename->target.kind)) ||
        object->parents > 0)
        error_raise(server, &error_wrong_object_type);
    const struct object *named =
        model_for(server, object, object->owner,
                  object_create(server, object->kind, object->owner, rename->new_name));
    object_declare(server, named);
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
    namespace_rename(server, object, model);
}

/* A constraint's name counts in its table's schema, for those that are made up there. */
void apply_set_schema(struct server *server, const struct set_schema *move)
{
    struct object *object = lookup_target(server, NULL, &move->target, TO_RENAME);
    if (object == NULL)
        return;
    struct object *schema =
        lookup_object(server, (struct reference){.kind = KIND_SCHEMA, .path.name = move->schema});
    if (schema == object->owner)
        return;
    if (object->kind == KIND_INDEX || object->owner == server->session.temporary_schema ||
        (object->kind == KIND_SEQUENCE && dependencies_of(server, object, PART_OF).count > 0))
        error_raise(server, &error_wrong_object_type);
    const struct objects constraints = table_members(server, object, KIND_CONSTRAINT);
    EACH_OBJECT (constraint, constraints)
        namespace_remove(server, constraint);
    move_to(server, object, schema);
    EACH_OBJECT (constraint, constraints)
        namespace_rename(server, constraint, constraint);
    EACH_OBJECT (index, table_members(server, object, KIND_INDEX))
        move_to(server, index, schema);
    EACH_OBJECT (column, table_members(server, object, KIND_COLUMN))
        EACH_OBJECT (part, dependents_of(server, column, PART_OF))
            if (part->kind == KIND_SEQUENCE)
                move_to(server, part, schema);
}
