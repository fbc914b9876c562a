#include "catalog/owners.h"

#include "support/text_hash.h"

#include <string.h>

static bool can_own(enum object_kind kind)
{
    return kind == KIND_SCHEMA || kinds[kind].has_columns || kinds[kind].base == KIND_TYPE;
}

static bool is_owner_for(enum object_kind wanted, enum object_kind kind)
{
    if (wanted == KIND_ENUM)
        return kind == KIND_ENUM || kind == KIND_TYPE;
    if (wanted == KIND_TABLE)
        return kind != KIND_SCHEMA && kind != KIND_ENUM;
    return kind == wanted;
}

static uint32_t place_of(const struct owners *owners, enum object_kind kind, uint32_t schema)
{
    return kind == KIND_SCHEMA ? NO_ID : schema_or_public(owners, schema);
}

/* Of several, the one whose kind comes first, so that the order of rows does not matter. */
static uint32_t find_owner(const struct owners *owners, enum object_kind wanted, uint32_t schema,
                           uint32_t name)
{
    const struct catalog_object *objects = catalog_objects(owners->catalog);
    const uint32_t place = place_of(owners, wanted, schema);
    uint32_t found = NO_ID;
    EACH_ID (id, &owners->by_name, pair_hash(place, name)) {
        const struct catalog_object *owner = &objects[id];
        const bool matches = owner->name == name &&
                             place_of(owners, owner->kind, owner->schema) == place &&
                             is_owner_for(wanted, owner->kind);
        if (matches && (found == NO_ID || owner->kind < objects[found].kind))
            found = id;
    }
    return found;
}

/* A thousand tables of one name would otherwise make every search slow. */
static void add_owner(struct owners *owners, uint32_t id)
{
    const struct catalog_object *objects = catalog_objects(owners->catalog);
    const struct catalog_object *owner = &objects[id];
    const uint32_t hash = pair_hash(place_of(owners, owner->kind, owner->schema), owner->name);
    EACH_ID (other, &owners->by_name, hash)
        if (objects[other].kind == owner->kind && objects[other].name == owner->name &&
            objects[other].schema == owner->schema)
            return;
    id_table_add(&owners->by_name, hash, id);
}

struct owners owners_index(const struct dataset *catalog)
{
    const uint32_t public_schema = string_find(&catalog->strings, "public", strlen("public"));
    struct owners owners = {.catalog = catalog,
                            .public_schema = public_schema != NO_ID ? public_schema : 0};
    const struct catalog_object *objects = catalog_objects(catalog);
    bool has_members = false;
    for (uint32_t id = 0; id < catalog->count; id++) {
        const bool names_another = objects[id].parent != 0 || objects[id].inherits != 0;
        has_members = has_members || names_another;
        owners.has_heirs =
            owners.has_heirs || (names_another && kind_of(&objects[id])->base == KIND_TABLE);
    }
    for (uint32_t id = 0; id < catalog->count; id++)
        if (has_members ? can_own(objects[id].kind) : objects[id].kind == KIND_SCHEMA)
            add_owner(&owners, id);
    return owners;
}

void owners_free(struct owners *owners)
{
    id_table_free(&owners->by_name);
}

uint32_t owners_find_schema(const struct owners *owners, const struct catalog_object *object)
{
    return object->schema != 0 ? find_owner(owners, KIND_SCHEMA, 0, object->schema) : NO_ID;
}

uint32_t owners_find_parent(const struct owners *owners, const struct catalog_object *object)
{
    const enum object_kind wanted = kind_of(object)->parent;
    if (object->parent == 0 || wanted == KIND_NONE)
        return NO_ID;
    return find_owner(owners, wanted, object->schema, object->parent);
}

/* A table in another schema is written as schema.table. */
uint32_t owners_find_inherited(const struct owners *owners, const struct catalog_object *table)
{
    const uint32_t name = table->inherits != 0 ? table->inherits : table->parent;
    if (name == 0 || kind_of(table)->base != KIND_TABLE)
        return NO_ID;
    uint32_t found = find_owner(owners, KIND_TABLE, table->schema, name);
    const struct string_pool *strings = &owners->catalog->strings;
    const char *whole = string_at(strings, name);
    for (const char *dot = whole; found == NO_ID && (dot = strchr(dot, '.')) != NULL; dot++) {
        const uint32_t schema = string_find(strings, whole, (size_t)(dot - whole));
        const uint32_t rest = string_find(strings, dot + 1, strlen(dot + 1));
        if (schema != NO_ID && rest != NO_ID)
            found = find_owner(owners, KIND_TABLE, schema, rest);
    }
    return found;
}

static void imply(struct owners *owners, struct dataset *catalog,
                  const struct catalog_object *member, enum object_kind kind)
{
    const bool is_schema = kind == KIND_SCHEMA;
    const struct catalog_object owner = {.kind = (uint8_t)kind,
                                         .schema = is_schema ? 0 : member->schema,
                                         .name = is_schema ? member->schema : member->parent,
                                         .extension = member->extension,
                                         .file = member->file,
                                         .line = member->line,
                                         .is_implied = true};
    dataset_append(catalog, &owner);
    add_owner(owners, (uint32_t)catalog->count - 1);
}

void catalog_add_implied_owners(struct dataset *catalog)
{
    struct owners owners = owners_index(catalog);
    const size_t listed = catalog->count;
    for (size_t id = 0; id < listed; id++) {
        const struct catalog_object member = catalog_objects(catalog)[id];
        const enum object_kind parent_kind = kind_of(&member)->parent;
        if (member.schema != 0 && owners_find_schema(&owners, &member) == NO_ID)
            imply(&owners, catalog, &member, KIND_SCHEMA);
        if (member.parent != 0 && parent_kind != KIND_NONE &&
            owners_find_parent(&owners, &member) == NO_ID)
            imply(&owners, catalog, &member, parent_kind);
    }
    owners_free(&owners);
}
