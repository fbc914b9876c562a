/* Links a child or a partition to its parent, and parts them again. */
#include "catalog/sql/apply/statements.h"

enum {
    MOST_GENERATIONS = 100
};

/* Fails for a circle, and for a tree so tall that walking it would overflow the stack. */
static bool make_taller(struct server *server, struct object *table, uint32_t height,
                        const struct object *child)
{
    if (table == child || height > MOST_GENERATIONS)
        return false;
    if (table->height >= height)
        return true;
    CHANGE(server, table->height, height);
    static const enum dependency links[] = {PARTITION_OF, INHERITS_FROM};
    for (size_t i = 0; i < LENGTH_OF(links); i++)
        EACH_OBJECT (parent, dependencies_of(server, table, links[i]))
            if (!make_taller(server, parent, height + 1, child))
                return false;
    return true;
}

bool inheritance_link(struct server *server, struct object *parent, struct object *child,
                      enum dependency how)
{
    if (parent->is_assumed && how == PARTITION_OF)
        CHANGE(server, parent->kind, KIND_PARTITIONED_TABLE);
    const bool is_table =
        kinds[parent->kind].base == KIND_TABLE && kinds[child->kind].base == KIND_TABLE;
    const bool fits = (parent->kind == KIND_PARTITIONED_TABLE) == (how == PARTITION_OF) &&
                      dependencies_of(server, child, PARTITION_OF).count == 0;
    if (!is_table || !fits || !make_taller(server, parent, child->height + 1, child)) {
        error_raise(server, &error_wrong_object_type);
        return false;
    }
    dependency_add(server, child, how, parent);
    if (doubt_covers(server, parent) || parent->has_unknown_columns)
        CHANGE(server, child->has_unknown_columns, true);
    EACH_OBJECT (member, dependents_of(server, parent, MEMBER_OF)) {
        if (!is_inheritable(member))
            continue;
        member_inherit(server, child, member, false);
        struct object *own = how == PARTITION_OF
                                 ? namespace_find(server, member->kind, child, member->stored, NULL)
                                 : NULL;
        if (own != NULL)
            CHANGE(server, own->is_local, false);
    }
    return true;
}

void inheritance_add(struct server *server, struct object *parent, struct object *child,
                     enum dependency how)
{
    if (inheritance_link(server, parent, child, how) && how == PARTITION_OF)
        partition_clone_keys(server, parent, child);
}

void inheritance_remove(struct server *server, struct object *parent, struct object *child,
                        enum dependency how)
{
    if (!dependency_remove(server, child, how, parent)) {
        if (!doubt_covers(server, child) && child->original == NULL)
            error_raise(server, error_undefined(KIND_TABLE));
        return;
    }
    EACH_OBJECT (member, dependents_of(server, parent, MEMBER_OF)) {
        struct object *own = is_inheritable(member)
                                 ? namespace_find(server, member->kind, child, member->stored, NULL)
                                 : NULL;
        if (own == NULL || own->parents == 0)
            continue;
        CHANGE(server, own->parents, own->parents - 1);
        CHANGE(server, own->is_local, own->is_local || own->parents == 0);
    }
    if (how == PARTITION_OF)
        partition_release_keys(server, child);
}

static bool may_be_index(const struct object *relation)
{
    return relation->kind == KIND_INDEX || relation->is_assumed;
}

void partition_attach(struct server *server, struct object *parent, struct object *child)
{
    const bool has_index = parent->kind == KIND_INDEX || child->kind == KIND_INDEX;
    if (!has_index || !may_be_index(parent) || !may_be_index(child)) {
        inheritance_add(server, parent, child, PARTITION_OF);
        return;
    }
    if (!make_taller(server, parent, child->height + 1, child)) {
        error_raise(server, &error_wrong_object_type);
        return;
    }
    CHANGE(server, parent->kind, KIND_INDEX);
    CHANGE(server, child->kind, KIND_INDEX);
    dependency_add(server, child, PARTITION_OF, parent);
}
