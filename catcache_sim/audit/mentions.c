#include "audit/mentions.h"

#include "support/system/text.h"

static void *copy_of(const void *bytes, size_t size)
{
    return size > 0 ? memcpy(allocate_zeroed(size, 1), bytes, size) : NULL;
}

struct mentions mentions_begin(const struct dataset *catalog)
{
    struct dataset copy = *catalog;
    copy.records = copy_of(copy.records, copy.count * copy.record_size);
    copy.capacity = copy.count;
    copy.strings.bytes = copy_of(copy.strings.bytes, copy.strings.length);
    copy.strings.capacity = copy.strings.length;
    struct id_table *interned = &copy.strings.interned;
    interned->slots = copy_of(interned->slots, interned->size * sizeof *interned->slots);
    return (struct mentions){.catalog = copy};
}

struct dataset mentions_finish(struct mentions *mentions)
{
    id_table_free(&mentions->by_place_and_owner);
    number_map_free(&mentions->first_of_name);
    number_map_free(&mentions->first_in_place);
    return mentions->catalog;
}

static uint32_t place_hash(const struct catalog_object *object)
{
    return pair_hash(pair_hash(object->name, kind_of(object)->base),
                     pair_hash(object->file, object->line));
}

static uint32_t place_and_owner_hash(const struct catalog_object *object)
{
    return pair_hash(place_hash(object), pair_hash(object->schema, object->parent));
}

static void add_if_first(struct number_map *map, uint32_t key, uint32_t id)
{
    if (number_map_find(map, key) == NULL)
        *number_map_at(map, key) = id;
}

static void index_new_objects(struct mentions *mentions)
{
    for (uint32_t id = mentions->indexed; id < mentions->catalog.count; id++) {
        const struct catalog_object *object = mentions_object(mentions, id);
        id_table_add(&mentions->by_place_and_owner, place_and_owner_hash(object), id);
        add_if_first(&mentions->first_in_place, place_hash(object), id);
        if (!object->is_made_up)
            add_if_first(&mentions->first_of_name, object->name, id);
    }
    mentions->indexed = (uint32_t)mentions->catalog.count;
}

static bool are_in_one_place(const struct catalog_object *one, const struct catalog_object *other)
{
    return one->name == other->name && kind_of(one)->base == kind_of(other)->base &&
           one->file == other->file && one->line == other->line;
}

/* A bare identifier is the first object of its name. A reference may not say whose member it is. */
static uint32_t find_earlier(const struct mentions *mentions, const struct catalog_object *object)
{
    const struct catalog_object *known = catalog_objects(&mentions->catalog);
    const uint32_t *namesake = number_map_find(&mentions->first_of_name, object->name);
    if (object->kind == KIND_IDENTIFIER && namesake != NULL)
        return *namesake;
    EACH_ID (id, &mentions->by_place_and_owner, place_and_owner_hash(object))
        if (are_in_one_place(&known[id], object) && known[id].parent == object->parent &&
            known[id].schema == object->schema)
            return id;
    const uint32_t *first = number_map_find(&mentions->first_in_place, place_hash(object));
    const bool may_lack_owner = object->is_implied && object->line > 0;
    if (may_lack_owner && first != NULL && are_in_one_place(&known[*first], object))
        return *first;
    return NO_ID;
}

/* It is added first, as that numbers its strings, and is taken out again if it was there. */
uint32_t mentions_add(struct mentions *mentions, const struct named_object *named, bool only_refers)
{
    struct dataset *catalog = &mentions->catalog;
    index_new_objects(mentions);
    const struct new_object added = {
        .kind = named->kind,
        .schema = named->schema,
        .parent = named->parent != NULL ? as_utf8(named->parent) : NULL,
        .name = as_utf8(named->name),
        .arguments = named->arguments != NULL ? as_utf8(named->arguments) : NULL,
        .file = catalog_file(catalog, named->place.file),
        .line = named->place.line,
        .is_from_sql = true,
        .is_implied = only_refers};
    const char *refusal = catalog_add(catalog, &added);
    if (refusal != NULL)
        fail("%s:%u: %s", named->place.file, named->place.line, refusal);
    const uint32_t id = (uint32_t)catalog->count - 1;
    mentions_object(mentions, id)->is_made_up = named->is_made_up;
    const uint32_t earlier = find_earlier(mentions, mentions_object(mentions, id));
    if (earlier == NO_ID)
        return id;
    catalog->count--;
    return earlier;
}
