/* Columns, checks and triggers, which children inherit; and policies, rules and the like. */
#include "catalog/sql/apply/statements.h"

#include "catalog/sql/apply/names.h"

static struct objects columns_on(struct server *server, struct objects columns,
                                 const struct object *table)
{
    struct objects mapped = {0};
    EACH_OBJECT (column, columns)
        add_to(server, &mapped,
               column != NULL ? find_stored(server, KIND_COLUMN, table, column->stored, NULL)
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

void depend_on_all(struct server *server, struct object *object, enum dependency how,
                   struct objects columns)
{
    EACH_OBJECT (column, columns)
        depend(server, object, how, column);
}

static void pass_on(struct server *server, const struct object *table, struct object *member)
{
    EACH_OBJECT (heir, heirs_of(server, table))
        inherit_member(server, heir, member, false);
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
    enter(server, member, RAISE_ERROR);
    if (member->definition != NULL)
        depend_on_all(server, member, PART_OF, member->definition->used);
    return member;
}

void inherit_member(struct server *server, struct object *table, struct object *member,
                    bool is_copy)
{
    struct object *clone = new_clone(server, member, table);
    clone->is_local = is_copy;
    clone->is_assumed = member->is_assumed;
    if (member->kind != KIND_COLUMN)
        clone->definition = definition_on(server, member->definition, table);
    struct object *rival = rival_of(server, clone);
    struct object *entered =
        merge_or_enter(server, clone, is_copy && rival != NULL && rival->is_local ? NULL : rival);
    if (is_copy)
        CHANGE(server, entered->is_local, true);
    else
        CHANGE(server, entered->parents, entered->parents + 1);
    if (entered != clone)
        return;
    depend_on_all(server, clone, USES, dependencies_of(server, member, USES));
    pass_on(server, table, clone);
}

static void claim_as_local(struct server *server, struct object *member)
{
    CHANGE(server, member->is_local,
           member->owner->dependencies[PARTITION_OF] == NULL || member->parents == 0);
}

void add_column(struct server *server, struct object *table, const struct add_column *add,
                bool is_new_table)
{
    struct object *column = new_object(server, KIND_COLUMN, table, add->name);
    declare_object(server, column);
    if (!is_new_table && dependencies_of(server, table, PARTITION_OF).count > 0)
        raise_error(server, &wrong_object_type);
    struct object *rival = is_new_table ? rival_of(server, column) : NULL;
    struct object *entered = rival != NULL && !rival->is_local
                                 ? merge_or_enter(server, column, rival)
                                 : enter(server, column, add->on_conflict);
    if (is_new_table)
        claim_as_local(server, entered);
    if (entered != column)
        return;
    apply_uses(server, table, column, add->uses);
    pass_on(server, table, column);
}

void add_check(struct server *server, struct object *table, const struct add_check *add,
               bool recurses)
{
    struct definition *definition = region_allocate(&server->memory, sizeof *definition);
    *definition = (struct definition){.used = resolve_columns(server, table, &add->columns),
                                      .shape = add->shape,
                                      .is_no_inherit = add->is_no_inherit};
    struct object *check;
    if (add->name.text != NULL) {
        check = new_object(server, add->kind, table, add->name);
        declare_object(server, check);
    } else {
        const struct object *only_column =
            definition->used.count == 1 ? definition->used.items[0] : NULL;
        check = allocate_object(server, add->kind, table);
        make_up_name(server, check,
                     (struct recipe){table, only_column != NULL ? only_column->stored : NULL,
                                     "check", .avoids_constraints = true});
    }
    check->definition = definition;
    struct object *rival = rival_of(server, check);
    const bool may_merge = rival != NULL && !rival->is_local &&
                           (table->created_in == server->statement.number ||
                            dependencies_of(server, table, PARTITION_OF).count == 0);
    struct object *entered = merge_or_enter(server, check, may_merge ? rival : NULL);
    claim_as_local(server, entered);
    if (entered != check || add->is_no_inherit)
        return;
    if (recurses)
        pass_on(server, table, check);
    else if (add->kind == KIND_CHECK && heirs_of(server, table).count > 0)
        raise_error(server, &invalid_definition);
}

static struct object *enter_member(struct server *server, struct object *member,
                                   enum on_conflict on_conflict)
{
    struct object *entered = enter(server, member, on_conflict);
    if (kinds[member->kind].backed_by == KIND_TRIGGER) {
        struct object *trigger = new_clone(server, member, member->owner);
        trigger->kind = KIND_TRIGGER;
        enter_partner(server, trigger, member);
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
        server, new_clone(server, trigger->partner != NULL ? trigger->partner : trigger, partition),
        RAISE_ERROR);
    depend(server, clone, PARTITION_OF, trigger);
    EACH_OBJECT (further, dependents_of(server, partition, PARTITION_OF))
        clone_trigger(server, further, clone);
}

void clone_triggers(struct server *server, const struct object *parent, struct object *partition)
{
    EACH_OBJECT (trigger, members_of(server, parent, KIND_TRIGGER))
        clone_trigger(server, partition, trigger);
}

void add_member(struct server *server, struct object *owner, const struct add_member *add)
{
    struct object *member = new_object(server, add->kind, owner, add->name);
    declare_object(server, member);
    struct object *entered = enter_member(server, member, add->on_conflict);
    cease_depending(server, entered, USES, NULL);
    apply_uses(server, owner, entered, add->uses);
    depend_on_all(server, entered, USES, resolve_columns(server, owner, &add->columns));
    if (entered->created_in == server->statement.number)
        EACH_OBJECT (partition, dependents_of(server, owner, PARTITION_OF))
            clone_trigger(server, partition, entered);
}
