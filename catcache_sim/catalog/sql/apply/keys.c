#include "catalog/sql/apply/statements.h"

#include "catalog/sql/apply/names.h"

static enum object_kind role_of(const struct object *index)
{
    return index->partner != NULL ? index->partner->kind : KIND_INDEX;
}

static struct object *primary_key_of(struct server *server, const struct object *table)
{
    EACH_OBJECT (index, dependents_of(server, table, INDEX_OF))
        if (role_of(index) == KIND_PRIMARY_KEY && !is_uncertain(server, index))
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
    const struct definition *definition = index->definition;
    const char *columns = role == KIND_PRIMARY_KEY || definition->column_names == NULL
                              ? NULL
                              : joined(server, definition->column_names, definition->columns.count);
    make_up_name(server, index,
                 (struct recipe){index->table, columns, labels[role], .avoids_relations = true,
                                 .avoids_constraints = role != KIND_INDEX});
}

static struct object *new_constraint_for(struct server *server, const struct object *index,
                                         enum object_kind role)
{
    struct object *constraint = new_clone(server, index, index->table);
    constraint->kind = role;
    if (role == KIND_PRIMARY_KEY && primary_key_of(server, index->table) != NULL)
        raise_error(server, &invalid_definition);
    return constraint;
}

/* Returns whether it was made. */
static bool enter_index(struct server *server, struct object *index, enum object_kind role,
                        enum on_conflict on_conflict)
{
    struct object *constraint = role != KIND_INDEX ? new_constraint_for(server, index, role) : NULL;
    index->partner = constraint;
    if (!index->is_made_up)
        declare_object(server, index);
    if (enter(server, index, on_conflict) != index)
        return false;
    if (constraint != NULL)
        enter_partner(server, constraint, index);
    depend_on_all(server, index, PART_OF, index->definition->columns);
    depend_on_all(server, index, PART_OF, index->definition->used);
    return true;
}

struct object *copy_index(struct server *server, struct object *table, const struct object *index)
{
    struct object *copy = allocate_object(server, KIND_INDEX, table->owner);
    copy->table = table;
    copy->definition = definition_on(server, index->definition, table);
    make_up_index_name(server, copy, role_of(index));
    enter_index(server, copy, role_of(index), RAISE_ERROR);
    return copy;
}

static bool have_same_names(struct objects left, struct objects right)
{
    for (size_t i = 0; i < left.count && left.count == right.count; i++) {
        const struct object *one = left.items[i];
        const struct object *other = right.items[i];
        if (one == NULL || other == NULL ? one != other : strcmp(one->stored, other->stored) != 0)
            return false;
    }
    return left.count == right.count;
}

/* An index or foreign key of the partition's own that can stand for the parent's. */
static struct object *find_like(struct server *server, const struct object *partition,
                                const struct object *wanted)
{
    const struct definition *theirs = wanted->definition;
    EACH_OBJECT (member, members_of(server, partition, kinds[wanted->kind].base)) {
        const struct definition *ours = member->definition;
        if (member->kind != wanted->kind || ours == NULL || theirs == NULL ||
            (wanted->partner != NULL && member->partner == NULL))
            continue;
        if (ours->shape == theirs->shape && ours->is_unique == theirs->is_unique &&
            ours->referenced == theirs->referenced &&
            have_same_names(ours->columns, theirs->columns) &&
            dependencies_of(server, member, PARTITION_OF).count == 0)
            return member;
    }
    return NULL;
}

static void clone_index(struct server *server, struct object *partition, struct object *index)
{
    if (partition->kind == KIND_FOREIGN_TABLE)
        return;
    struct object *clone = find_like(server, partition, index);
    if (clone == NULL) {
        clone = copy_index(server, partition, index);
        EACH_OBJECT (further, dependents_of(server, partition, PARTITION_OF))
            clone_index(server, further, clone);
    }
    depend(server, clone, PARTITION_OF, index);
}

/* ADD CONSTRAINT ... USING INDEX, which renames the index if the constraint has a name. */
static void take_over_index(struct server *server, struct object *table,
                            const struct add_index *add)
{
    struct object *index =
        resolve_member(server, table->owner,
                       (struct reference){.kind = KIND_INDEX, .path.name = add->existing_index});
    if (index->partner != NULL || index->kind != KIND_INDEX || table->kind == KIND_INDEX) {
        raise_error(server, &wrong_object_type);
        return;
    }
    CHANGE(server, index->table, table);
    if (add->name.text != NULL && strcmp(add->name.text, add->existing_index.text) != 0) {
        struct object *model = new_object(server, KIND_INDEX, index->owner, add->name);
        model->table = table;
        declare_object(server, model);
        if (strcmp(model->stored, index->stored) == 0)
            remove_name(server, index);
        take_name(server, index, model);
    }
    enter_partner(server, new_constraint_for(server, index, add->kind), index);
}

void add_index(struct server *server, struct object *table, const struct add_index *add,
               bool recurses)
{
    if (add->existing_index.text != NULL) {
        take_over_index(server, table, add);
        return;
    }
    if (!table->is_assumed && !kinds[table->kind].has_system_columns)
        raise_error(server, &wrong_object_type);
    struct definition *definition = region_allocate(&server->memory, sizeof *definition);
    *definition = (struct definition){.columns = resolve_columns(server, table, &add->columns),
                                      .used = resolve_columns(server, table, &add->other_columns),
                                      .column_names = distinct_titles(server, &add->column_names),
                                      .shape = add->shape,
                                      .is_unique = add->is_unique};
    const bool is_named = add->name.text != NULL;
    struct object *index = is_named ? new_object(server, KIND_INDEX, table->owner, add->name)
                                    : allocate_object(server, KIND_INDEX, table->owner);
    index->table = table;
    index->definition = definition;
    if (!is_named)
        make_up_index_name(server, index, add->kind);
    if (enter_index(server, index, add->kind, add->on_conflict) && recurses)
        EACH_OBJECT (partition, dependents_of(server, table, PARTITION_OF))
            clone_index(server, partition, index);
}

static void make_up_key_name(struct server *server, struct object *key)
{
    const struct objects columns = key->definition->columns;
    const char **names = region_allocate(&server->memory, columns.count * sizeof *names);
    for (size_t i = 0; i < columns.count; i++)
        names[i] = columns.items[i] != NULL ? columns.items[i]->stored : "";
    key->usual_name = NULL;
    key->place = server->statement.place;
    make_up_name(server, key,
                 (struct recipe){key->owner, joined(server, names, columns.count), "fkey",
                                 .avoids_constraints = true});
}

/* It keeps the name if that is free in its table. */
static struct object *enter_key_clone(struct server *server, struct object *key,
                                      struct object *table, const struct definition *definition)
{
    struct object *clone = new_clone(server, key, table);
    clone->definition = definition;
    if (rival_of(server, clone) != NULL)
        make_up_key_name(server, clone);
    enter(server, clone, RAISE_ERROR);
    depend(server, clone, PARTITION_OF, key);
    return clone;
}

/* A key to a partitioned table has a further constraint, in its own table, for each partition. */
static void refer_to_partition(struct server *server, struct object *key, struct object *partition)
{
    struct definition *definition = region_allocate(&server->memory, sizeof *definition);
    *definition = *key->definition;
    definition->referenced = partition;
    struct object *clone = enter_key_clone(server, key, key->owner, definition);
    clone->is_local = false;
    depend(server, clone, USES, partition);
    EACH_OBJECT (further, dependents_of(server, partition, PARTITION_OF))
        refer_to_partition(server, clone, further);
}

static void clone_foreign_key(struct server *server, struct object *partition, struct object *key)
{
    struct object *clone = find_like(server, partition, key);
    if (clone != NULL) {
        depend(server, clone, PARTITION_OF, key);
        return;
    }
    clone =
        enter_key_clone(server, key, partition, definition_on(server, key->definition, partition));
    EACH_OBJECT (further, dependents_of(server, partition, PARTITION_OF))
        clone_foreign_key(server, further, clone);
}

static struct object *referenced_index(struct server *server, const struct definition *key)
{
    EACH_OBJECT (index, members_of(server, key->referenced, KIND_INDEX)) {
        const bool is_wanted = key->used.count == 0
                                   ? role_of(index) == KIND_PRIMARY_KEY
                                   : index->definition != NULL && index->definition->is_unique &&
                                         have_same_names(index->definition->columns, key->used);
        if (is_wanted)
            return index;
    }
    if (key->used.count == 0 && !is_uncertain(server, key->referenced) &&
        key->referenced->original == NULL)
        raise_error(server, undefined_condition(KIND_CONSTRAINT));
    return NULL;
}

void add_foreign_key(struct server *server, struct object *table, const struct add_foreign_key *add)
{
    struct definition *definition = region_allocate(&server->memory, sizeof *definition);
    definition->referenced = resolve_relation(server, add->referenced_table);
    definition->columns = resolve_columns(server, table, &add->columns);
    definition->used = resolve_columns(server, definition->referenced, &add->referenced_columns);
    definition->shape = add->shape;
    const bool is_named = add->name.text != NULL;
    struct object *key = is_named ? new_object(server, KIND_FOREIGN_KEY, table, add->name)
                                  : allocate_object(server, KIND_FOREIGN_KEY, table);
    key->definition = definition;
    if (is_named)
        declare_object(server, key);
    else
        make_up_key_name(server, key);
    enter(server, key, RAISE_ERROR);
    depend_on_all(server, key, PART_OF, definition->columns);
    depend_on_all(server, key, USES, definition->used);
    depend(server, key, USES, definition->referenced);
    depend(server, key, USES, referenced_index(server, definition));
    EACH_OBJECT (partition, dependents_of(server, definition->referenced, PARTITION_OF))
        refer_to_partition(server, key, partition);
    EACH_OBJECT (partition, dependents_of(server, table, PARTITION_OF))
        clone_foreign_key(server, partition, key);
}

void clone_keys(struct server *server, struct object *parent, struct object *partition)
{
    EACH_OBJECT (index, members_of(server, parent, KIND_INDEX))
        clone_index(server, partition, index);
    clone_triggers(server, parent, partition);
    EACH_OBJECT (key, members_of(server, parent, KIND_CONSTRAINT))
        if (key->kind == KIND_FOREIGN_KEY && key->is_local && key->definition != NULL)
            clone_foreign_key(server, partition, key);
    EACH_OBJECT (key, dependents_of(server, parent, USES))
        if (key->kind == KIND_FOREIGN_KEY)
            refer_to_partition(server, key, partition);
}

void release_keys(struct server *server, struct object *partition)
{
    EACH_OBJECT (index, dependents_of(server, partition, INDEX_OF))
        cease_depending(server, index, PARTITION_OF, NULL);
    EACH_OBJECT (member, dependents_of(server, partition, MEMBER_OF)) {
        if (!member->is_local || !cease_depending(server, member, PARTITION_OF, NULL))
            continue;
        if (member->kind == KIND_TRIGGER)
            remove_name(server, member);
        if (member->kind == KIND_FOREIGN_KEY)
            depend(server, member, USES, member->definition->referenced);
    }
    EACH_OBJECT (key, dependents_of(server, partition, USES))
        if (key->kind == KIND_FOREIGN_KEY && !key->is_local)
            remove_name(server, key);
}
