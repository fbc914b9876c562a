/* Foreign keys, and the keys and indexes that a partition gets from its parent. */
#include "catalog/sql/apply/statements.h"

static void make_up_key_name(struct server *server, struct object *key)
{
    const struct objects columns = key->definition->columns;
    const char **names = region_allocate(&server->memory, columns.count * sizeof *names);
    for (size_t i = 0; i < columns.count; i++)
        names[i] = columns.items[i] != NULL ? columns.items[i]->stored : "";
    key->usual_name = NULL;
    key->place = server->statement.place;
    make_up_name(server, key,
                 (struct recipe){key->owner, make_up_joined(server, names, columns.count), "fkey",
                                 .avoids_constraints = true});
}

/* It keeps the name if that is free in its table. */
static struct object *enter_key_clone(struct server *server, struct object *key,
                                      struct object *table, const struct definition *definition)
{
    struct object *clone = object_clone(server, key, table);
    clone->definition = definition;
    if (namespace_rival(server, clone) != NULL)
        make_up_key_name(server, clone);
    namespace_enter(server, clone, RAISE_ERROR);
    dependency_add(server, clone, PARTITION_OF, key);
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
    dependency_add(server, clone, USES, partition);
    EACH_OBJECT (further, dependents_of(server, partition, PARTITION_OF))
        refer_to_partition(server, clone, further);
}

static void clone_foreign_key(struct server *server, struct object *partition, struct object *key)
{
    struct object *clone = partition_find_equal(server, partition, key);
    if (clone != NULL) {
        dependency_add(server, clone, PARTITION_OF, key);
        return;
    }
    clone =
        enter_key_clone(server, key, partition, definition_on(server, key->definition, partition));
    EACH_OBJECT (further, dependents_of(server, partition, PARTITION_OF))
        clone_foreign_key(server, further, clone);
}

static struct object *referenced_index(struct server *server, const struct definition *key)
{
    EACH_OBJECT (index, table_members(server, key->referenced, KIND_INDEX)) {
        const bool is_wanted =
            key->used.count == 0
                ? index_role(index) == KIND_PRIMARY_KEY
                : index->definition != NULL && index->definition->is_unique &&
                      objects_have_same_names(index->definition->columns, key->used);
        if (is_wanted)
            return index;
    }
    if (key->used.count == 0 && !doubt_covers(server, key->referenced) &&
        key->referenced->original == NULL)
        error_raise(server, error_undefined(KIND_CONSTRAINT));
    return NULL;
}

void foreign_key_add(struct server *server, struct object *table, const struct add_foreign_key *add)
{
    struct definition *definition = region_allocate(&server->memory, sizeof *definition);
    definition->referenced = lookup_relation(server, add->referenced_table);
    definition->columns = lookup_columns(server, table, &add->columns);
    definition->used = lookup_columns(server, definition->referenced, &add->referenced_columns);
    definition->shape = add->shape;
    const bool is_named = add->name.text != NULL;
    struct object *key = is_named ? object_create(server, KIND_FOREIGN_KEY, table, add->name)
                                  : object_allocate(server, KIND_FOREIGN_KEY, table);
    key->definition = definition;
    if (is_named)
        object_declare(server, key);
    else
        make_up_key_name(server, key);
    namespace_enter(server, key, RAISE_ERROR);
    dependency_add_all(server, key, PART_OF, definition->columns);
    dependency_add_all(server, key, USES, definition->used);
    dependency_add(server, key, USES, definition->referenced);
    dependency_add(server, key, USES, referenced_index(server, definition));
    EACH_OBJECT (partition, dependents_of(server, definition->referenced, PARTITION_OF))
        refer_to_partition(server, key, partition);
    EACH_OBJECT (partition, dependents_of(server, table, PARTITION_OF))
        clone_foreign_key(server, partition, key);
}

void partition_clone_keys(struct server *server, struct object *parent, struct object *partition)
{
    EACH_OBJECT (index, table_members(server, parent, KIND_INDEX))
        partition_clone_index(server, partition, index);
    partition_clone_triggers(server, parent, partition);
    EACH_OBJECT (key, table_members(server, parent, KIND_CONSTRAINT))
        if (key->kind == KIND_FOREIGN_KEY && key->is_local && key->definition != NULL)
            clone_foreign_key(server, partition, key);
    EACH_OBJECT (key, dependents_of(server, parent, USES))
        if (key->kind == KIND_FOREIGN_KEY)
            refer_to_partition(server, key, partition);
}

void partition_release_keys(struct server *server, struct object *partition)
{
    EACH_OBJECT (index, dependents_of(server, partition, INDEX_OF))
        dependency_remove(server, index, PARTITION_OF, NULL);
    EACH_OBJECT (member, dependents_of(server, partition, MEMBER_OF)) {
        if (!member->is_local || !dependency_remove(server, member, PARTITION_OF, NULL))
            continue;
        if (member->kind == KIND_TRIGGER)
            namespace_remove(server, member);
        if (member->kind == KIND_FOREIGN_KEY)
            dependency_add(server, member, USES, member->definition->referenced);
    }
    EACH_OBJECT (key, dependents_of(server, partition, USES))
        if (key->kind == KIND_FOREIGN_KEY && !key->is_local)
            namespace_remove(server, key);
}
