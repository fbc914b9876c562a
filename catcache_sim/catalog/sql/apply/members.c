/* Columns, checks and triggers, which children inherit; and policies, rules and the like. */
#include "catalog/sql/apply/statements.h"

#include "catalog/sql/apply/names.h"

static struct objects columns_on(struct server *server, struct objects columns,
                                 const struct object *table)
{
    struct objects mapped = {0};
    EACH_OBJECT (column, columns)
        objects_add(server, &mapped,
                    column != NULL
                        ? namespace_find(server, KIND_COLUMN, table, column->stored, NULL)
                        : NULL);
    return mapped;
}

const struct definition *definition_on(struct server *server, const struct definition *definition,
                                       struct object *table)
{
    struct definition *mapped = region_allocate(&server->memory, sizeof *mapped);
    if (definition == NULL)
        return mapped;
    *mapped = *definition;
    mapped->columns = columns_on(server, definition->columns, table);
    if (definition->referenced == NULL)
        mapped->used = columns_on(server, definition->used, table);
    return mapped;
}

void dependency_add_all(struct server *server, struct object *object, enum dependency how,
                        struct objects columns)
{
    EACH_OBJECT (column, columns)
        dependency_add(server, object, how, column);
}

static void pass_on(struct server *server, const struct object *table, struct object *member)
{
    EACH_OBJECT (child, table_children(server, table))
        member_inherit(server, child, member, false);
}

/* Columns merge by name alone. Checks must be the same, which a dump's two spellings may hide. */
static bool can_merge(const struct object *rival, const struct object *member)
{
    if (rival->kind != member->kind)
        return false;
    return member->kind == KIND_COLUMN || strcmp(rival->spelling, member->spelling) == 0 ||
           (rival->definition != NULL && member->definition != NULL &&
            rival->definition->shape == member->definition->shape);
}

static struct object *merge_or_enter(struct server *server, struct object *member,
                                     struct object *rival)
{
    if (rival != NULL && !rival->is_assumed && can_merge(rival, member)) {
        const bool failed_in_parent = server->statement.error != NULL && rival->parents > 0;
        if (!member->is_made_up && !rival->is_made_up && !failed_in_parent)
            report_rivals(server, rival, member, EFFECT_MERGE);
        return rival;
    }
    namespace_enter(server, member, RAISE_ERROR);
    if (member->definition != NULL)
        dependency_add_all(server, member, PART_OF, member->definition->used);
    return member;
}

void member_inherit(struct server *server, struct object *table, struct object *member,
                    bool is_copy)
{
    struct object *clone = object_clone(server, member, table);
    clone->is_local = is_copy;
    clone->is_assumed = member->is_assumed;
    if (member->kind != KIND_COLUMN)
        clone->definition = definition_on(server, member->definition, table);
    struct object *rival = namespace_rival(server, clone);
    struct object *entered =
        merge_or_enter(server, clone, is_copy && rival != NULL && rival->is_local ? NULL : rival);
    if (is_copy)
        CHANGE(server, entered->is_local, true);
    else
        CHANGE(server, entered->parents, entered->parents + 1);
    if (entered != clone)
        return;
    dependency_add_all(server, clone, USES, dependencies_of(server, member, USES));
    pass_on(server, table, clone);
}

static void claim_as_local(struct server *server, struct object *member)
{
    CHANGE(server, member->is_local,
           member->owner->dependencies[PARTITION_OF] == NULL || member->parents == 0);
}

void member_add_column(struct server *server, struct object *table, const struct add_column *add,
                       bool is_new_table)
{
    struct object *column = object_create(server, KIND_COLUMN, table, add->name);
    object_declare(server, column);
    if (!is_new_table && dependencies_of(server, table, PARTITION_OF).count > 0)
        error_raise(server, &error_wrong_object_type);
    struct object *rival = is_new_table ? namespace_rival(server, column) : NULL;
    struct object *entered = rival != NULL && !rival->is_local
                                 ? merge_or_enter(server, column, rival)
                                 : namespace_enter(server, column, add->on_conflict);
    if (is_new_table)
        claim_as_local(server, entered);
    if (entered != column)
        return;
    apply_uses(server, table, column, add->uses);
    pass_on(server, table, column);
}

void member_add_check(struct server *server, struct object *table, const struct add_check *add,
                      bool recurses)
{
    struct definition *definition = region_allocate(&server->memory, sizeof *definition);
    *definition = (struct definition){.used = lookup_columns(server, table, &add->columns),
                                      .shape = add->shape,
                                      .is_no_inherit = add->is_no_inherit};
    struct object *check;
    if (add->name.text != NULL) {
        check = object_create(server, add->kind, table, add->name);
        object_declare(server, check);
    } else {
        const struct object *only_column =
            definition->used.count == 1 ? definition->used.items[0] : NULL;
        check = object_allocate(server, add->kind, table);
        make_up_name(server, check,
                     (struct recipe){table, only_column != NULL ? only_column->stored : NULL,
                                     "check", .avoids_constraints = true});
    }
    check->definition = definition;
    struct object *rival = namespace_rival(server, check);
    const bool may_merge = rival != NULL && !rival->is_local &&
                           (table->created_in == server->statement.number ||
                            dependencies_of(server, table, PARTITION_OF).count == 0);
    struct object *entered = merge_or_enter(server, check, may_merge ? rival : NULL);
    claim_as_local(server, entered);
    if (entered != check || add->is_no_inherit)
        return;
    if (recurses)
        pass_on(server, table, check);
    else if (add->kind == KIND_CHECK && table_children(server, table).count > 0)
        error_raise(server, &error_invalid_definition);
}

static struct object *enter_member(struct server *server, struct object *member,
                                   enum on_conflict on_conflict)
{
    struct object *entered = namespace_enter(server, member, on_conflict);
    if (kinds[member->kind].backed_by == KIND_TRIGGER) {
        struct object *trigger = object_clone(server, member, member->owner);
        trigger->kind = KIND_TRIGGER;
        namespace_enter_partner(server, trigger, member);
        return trigger;
    }
    return entered;
}

/* A statement's trigger stays with its table. */
static void clone_trigger(struct server *server, struct object *partition, struct object *trigger)
{
    if (trigger->kind != KIND_TRIGGER)
        return;
    struct object *clone = enter_member(
        server,
        object_clone(server, trigger->partner != NULL ? trigger->partner : trigger, partition),
        RAISE_ERROR);
    dependency_add(server, clone, PARTITION_OF, trigger);
    EACH_OBJECT (further, dependents_of(server, partition, PARTITION_OF))
        clone_trigger(server, further, clone);
}

void partition_clone_triggers(struct server *server, const struct object *parent,
                              struct object *partition)
{
    EACH_OBJECT (trigger, table_members(server, parent, KIND_TRIGGER))
        clone_trigger(server, partition, trigger);
}

void member_add(struct server *server, struct object *owner, const struct add_member *add)
{
    struct object *member = object_create(server, add->kind, owner, add->name);
    object_declare(server, member);
    struct object *entered = enter_member(server, member, add->on_conflict);
    dependency_remove(server, entered, USES, NULL);
    apply_uses(server, owner, entered, add->uses);
    dependency_add_all(server, entered, USES, lookup_columns(server, owner, &add->columns));
    if (entered->created_in == server->statement.number)
        EACH_OBJECT (partition, dependents_of(server, owner, PARTITION_OF))
            clone_trigger(server, partition, entered);
}
