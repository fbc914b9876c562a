#include "input/catalog/backing.h"

#include "support/fail.h"
#include "support/text_hash.h"

/* The kind of object that enforces a constraint, or KIND_COUNT. */
static enum object_kind enforcer_of(const struct catalog_object *object)
{
    return is_key_constraint(object)            ? KIND_INDEX
           : object->subkind == SUBKIND_TRIGGER ? KIND_TRIGGER
                                                : KIND_COUNT;
}

/* An index or a trigger that is listed without its table matches a constraint of any table. */
static uint32_t find_constraint(const struct id_table *constraints,
                                const struct catalog_object *objects,
                                const struct catalog_object *wanted, enum object_kind enforcer,
                                uint32_t *hash)
{
    *hash = pair_hash(pair_hash(wanted->schema, wanted->parent), wanted->name);
    size_t probes = 0;
    for (uint32_t id; (id = id_table_next(constraints, *hash, &probes)) != NO_ID;)
        if (objects[id].schema == wanted->schema && objects[id].name == wanted->name &&
            (objects[id].parent == wanted->parent || wanted->parent == 0) &&
            enforcer_of(&objects[id]) == enforcer)
            return id;
    return NO_ID;
}

bool *find_twins(const struct dataset *catalog)
{
    const struct catalog_object *objects = catalog_objects(catalog);
    struct id_table constraints = {0};
    uint32_t hash;
    for (uint32_t i = 0; i < catalog->count; i++) {
        struct catalog_object key = objects[i];
        for (int pass = 0; pass < 2 && enforcer_of(&key) != KIND_COUNT; pass++, key.parent = 0)
            if (find_constraint(&constraints, objects, &key, enforcer_of(&key), &hash) == NO_ID)
                id_table_add(&constraints, hash, i);
    }

    bool *twins = allocate_zeroed(catalog->count, sizeof *twins);
    for (uint32_t i = 0; i < catalog->count; i++) {
        if (objects[i].kind != KIND_INDEX && objects[i].kind != KIND_TRIGGER)
            continue;
        const uint32_t constraint =
            find_constraint(&constraints, objects, &objects[i], objects[i].kind, &hash);
        if (constraint != NO_ID && !twins[constraint])
            twins[constraint] = twins[i] = true;
    }
    id_table_free(&constraints);
    return twins;
}
