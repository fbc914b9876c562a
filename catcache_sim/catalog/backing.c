/* Pairs each constraint with the index or trigger that backs it, where a catalog lists both. */
#include "catalog/owners.h"

#include "support/fail.h"
#include "support/text_hash.h"

static uint32_t place_hash(const struct catalog_object *object)
{
    return pair_hash(pair_hash(object->schema, object->parent), object->name);
}

/* An index or a trigger that is listed without its table matches a constraint of any table. */
static uint32_t constraint_backed_by(const struct id_table *constraints,
                                     const struct catalog_object *objects,
                                     const struct catalog_object *backer)
{
    const uint32_t hash = place_hash(backer);
    EACH_ID (id, constraints, hash) {
        const struct catalog_object *constraint = &objects[id];
        const bool same_table = backer->parent == 0 || backer->parent == constraint->parent;
        if (same_table && constraint->schema == backer->schema &&
            constraint->name == backer->name && kind_of(constraint)->backed_by == backer->kind)
            return id;
    }
    return NO_ID;
}

/* Files the constraint where its backer would look, if listed with this parent. */
static void add_constraint(struct id_table *constraints, const struct catalog_object *objects,
                           uint32_t id, uint32_t parent)
{
    struct catalog_object backer = objects[id];
    backer.kind = (uint8_t)kind_of(&objects[id])->backed_by;
    backer.parent = parent;
    if (constraint_backed_by(constraints, objects, &backer) == NO_ID)
        id_table_add(constraints, place_hash(&backer), id);
}

bool *catalog_backing_pairs(const struct dataset *catalog)
{
    const struct catalog_object *objects = catalog_objects(catalog);
    struct id_table constraints = {0};
    bool backs_any[KIND_COUNT] = {false};
    for (uint32_t id = 0; id < catalog->count; id++) {
        const enum object_kind backer = kind_of(&objects[id])->backed_by;
        if (backer == KIND_NONE)
            continue;
        backs_any[backer] = true;
        add_constraint(&constraints, objects, id, objects[id].parent);
        add_constraint(&constraints, objects, id, 0);
    }

    bool *paired = allocate_zeroed(catalog->count, sizeof *paired);
    for (uint32_t id = 0; id < catalog->count; id++) {
        if (!backs_any[objects[id].kind])
            continue;
        const uint32_t constraint = constraint_backed_by(&constraints, objects, &objects[id]);
        if (constraint != NO_ID && !paired[constraint]) {
            paired[constraint] = true;
            paired[id] = true;
        }
    }
    id_table_free(&constraints);
    return paired;
}
