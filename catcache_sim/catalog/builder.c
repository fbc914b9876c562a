/* Adds objects to a catalog, within its limits. */
#include "catalog/objects.h"

#include <string.h>

void catalog_init(struct dataset *catalog)
{
    dataset_init(catalog, sizeof(struct catalog_object));
}

static size_t length_of(const char *text)
{
    return text != NULL ? strlen(text) : 0;
}

static uint32_t intern(struct dataset *catalog, const char *text)
{
    return string_intern(&catalog->strings, text, length_of(text));
}

uint32_t catalog_file(struct dataset *catalog, const char *name)
{
    return intern(catalog, name);
}

const char *catalog_add(struct dataset *catalog, const struct new_object *object)
{
    const size_t schema_length = length_of(object->schema);
    const size_t parent_length = length_of(object->parent);
    const size_t name_length = length_of(object->name);
    const size_t arguments_length = length_of(object->arguments);
    if (name_length == 0 && !kinds[object->kind].may_be_unnamed)
        return "the name is empty";
    if (!dataset_has_room(catalog, schema_length + parent_length + name_length + arguments_length))
        return "the catalog passes the limit of 20 million objects or 3 GiB of names";

    struct string_pool *strings = &catalog->strings;
    struct catalog_object stored = {.kind = (uint8_t)object->kind,
                                    .is_from_sql = object->is_from_sql,
                                    .is_implied = object->is_implied,
                                    .file = object->file,
                                    .line = object->line,
                                    .details = object->details};
    stored.schema = string_intern(strings, object->schema, schema_length);
    stored.parent = string_intern(strings, object->parent, parent_length);
    stored.name = string_intern(strings, object->name, name_length);
    stored.arguments = string_intern(strings, object->arguments, arguments_length);
    stored.inherits = intern(catalog, object->inherits);
    stored.extension = intern(catalog, object->extension);
    dataset_append(catalog, &stored);
    return NULL;
}
