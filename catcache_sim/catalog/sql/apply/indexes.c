/* Indexes, the constraints that they enforce, and their clones on partitions. */
#include "catalog/sql/apply/statements.h"

#include "catalog/sql/apply/names.h"

enum object_kind index_role(const struct object *index)
{
    return index->partner != NULL ? index->partner->kind : KIND_INDEX;
}

static struct object *primary_key_of(struct server *server, const struct object *table)
{
    EACH_OBJECT (index, dependents_of(server, table, INDEX_OF))
        if (index_role(index) == KIND_PRIMARY_KEY && !doubt_covers(server, index))
            return index;
    return NULL;
}

/* ChooseIndexName */
static void make_up_index_name(struct server *server, struct object *index, enum object_kind role)
{
    static const char *const labels[KIND_COUNT] = {[KIND_INDEX] = "idx",
                                                   [KIND_PRIMARY_KEY] = "pkey",
                                                   [KIND_UNIQUE] = "key",
                                                   [KIND_EXCLUSION] = "excl"};
    const char *columns = role == KIND_PRIMARY_KEY ? NULL : index->definition->column_names;
    make_up_name(server, index,
                 (struct recipe){index->table, columns, labels[role], .avoids_relations = true,
                                 .avoids_constraints = role != KIND_INDEX});
}

static struct object *new_constraint_for(struct server *server, const struct object *index,
                                         enum object_kind role)
{
    struct object *constraint = object_clone(server, index, index->table);
    constraint->kind = role;
    if (role == KIND_PRIMARY_KEY && primary_key_of(server, index->table) != NULL)
        error_raise(server, &error_invalid_definition);
    return constraint;
}

/* Returns whether it was made. */
static bool enter_index(struct server *server, struct object *index, enum object_kind role,
                        enum on_conflict on_conflict)
{
    struct object *constraint = role != KIND_INDEX ? new_constraint_for(server, index, role) : NULL;
    index->partner = constraint;
    if (!index->is_made_up)
        object_declare(server, index);
    if (namespace_enter(server, index, on_conflict) != index)
        return false;
    if (constraint != NULL)
        namespace_enter_partner(server, constraint, index);
    dependency_add_all(server, index, PART_OF, index->definition->columns);
    dependency_add_all(server, index, PART_OF, index->definition->used);
    return true;
}

struct object *index_copy(struct server *server, struct object *table, const struct object *index)
{
    struct object *copy = object_allocate(server, KIND_INDEX, table->owner);
    copy->table = table;
    copy->definition = definition_on(server, index->definition, table);
    make_up_index_name(server, copy, index_role(index));
    enter_index(server, copy, index_role(index), RAISE_ERROR);
    return copy;
}

bool objects_have_same_names(struct objects left, struct objects right)
{
    for (size_t i = 0; i < left.count && left.count == right.count; i++) {
        const struct object *one = left.items[i];
        const struct object *other = right.items[i];
        if (one == NULL || other == NULL ? one != other : strcmp(one->stored, other->stored) != 0)
            return false;
    }
    return left.count == right.count;
}

/* CompareIndexInfo, which does not look at the sort order. */
struct object *partition_find_equal(struct server *server, const struct object *partition,
                                    const struct object *wanted)
{
    const struct definition *theirs = wanted->definition;
    EACH_OBJECT (member, table_members(server, partition, kinds[wanted->kind].base)) {
        const struct definition *ours = member->definition;
        if (member->kind != wanted->kind || ours == NULL || theirs == NULL ||
            (wanted->partner != NULL && member->partner == NULL))
            continue;
        if (ours->shape == theirs->shape && ours->form == theirs->form &&
            ours->is_unique == theirs->is_unique && ours->referenced == theirs->referenced &&
            objects_have_same_names(ours->columns, theirs->columns) &&
            dependencies_of(server, member, PARTITION_OF).count == 0)
            return member;
    }
    return NULL;
}

void partition_clone_index(struct server *server, struct object *partition, struct object *index)
{
    if (partition->kind == KIND_FOREIGN_TABLE)
        return;
    struct object *clone = partition_find_equal(server, partition, index);
    if (clone == NULL) {
        clone = index_copy(server, partition, index);
        EACH_OBJECT (further, dependents_of(server, partition, PARTITION_OF))
            partition_clone_index(server, further, clone);
    }
    dependency_add(server, clone, PARTITION_OF, index);
}

/* ADD CONSTRAINT ... USING INDEX, which renames the index if the constraint has a name. */
static void take_over_index(struct server *server, struct object *table,
                            const struct add_index *add)
{
    struct object *index =
        lookup_member(server, table->owner,
                      (struct reference){.kind = KIND_INDEX, .path.name = add->existing_index});
    if (index->partner != NULL || index->kind != KIND_INDEX || table->kind == KIND_INDEX) {
        error_raise(server, &error_wrong_object_type);
        return;
    }
    CHANGE(server, index->table, table);
    if (add->name.text != NULL && strcmp(add->name.text, add->existing_index.text) != 0) {
        struct object *model = object_create(server, KIND_INDEX, index->owner, add->name);
        model->table = table;
        object_declare(server, model);
        if (strcmp(model->stored, index->stored) == 0)
            namespace_remove(server, index);
        namespace_rename(server, index, model);
    }
    namespace_enter_partner(server, new_constraint_for(server, index, add->kind), index);
}

void index_add(struct server *server, struct object *table, const struct add_index *add,
               bool recurses)
{
    if (add->existing_index.text != NULL) {
        take_over_index(server, table, add);
        return;
    }
    if (!table->is_assumed && !kinds[table->kind].has_system_columns)
        error_raise(server, &error_wrong_object_type);
    struct definition *definition = region_allocate(&server->memory, sizeof *definition);
    *definition =
        (struct definition){.columns = lookup_columns(server, table, &add->columns),
                            .used = lookup_columns(server, table, &add->other_columns),
                            .column_names = make_up_index_columns(server, &add->column_names),
                            .shape = add->shape,
                            .form = add->form,
                            .sort_order = add->sort_order,
                            .is_unique = add->is_unique};
    const bool is_named = add->name.text != NULL;
    struct object *index = is_named ? object_create(server, KIND_INDEX, table->owner, add->name)
                                    : object_allocate(server, KIND_INDEX, table->owner);
    index->table = table;
    index->definition = definition;
    if (!is_named)
        make_up_index_name(server, index, add->kind);
    if (enter_index(server, index, add->kind, add->on_conflict) && recurses)
        EACH_OBJECT (partition, dependents_of(server, table, PARTITION_OF))
            partition_clone_index(server, partition, index);
}
