#include "catalog/measured_names.h"

#include "catalog/kinds.h"
#include "catalog/signature.h"
#include "support/fail.h"

#include <stdlib.h>
#include <string.h>

static bool is_schema_of_another_input(const struct measured_names *names,
                                       const struct catalog_object *object)
{
    if (object->kind != KIND_SCHEMA)
        return false;
    const uint32_t first =
        find_schema(&names->owners, &(struct catalog_object){.schema = object->name});
    return first != NO_ID && object_at(names, first)->file != object->file;
}

struct measured_names measure_names(const struct dataset *catalog, struct encoding *encoding)
{
    struct measured_names names = {
        .catalog = catalog,
        .owners = index_owners(catalog),
        .encoding = encoding,
        .lengths = allocate_zeroed(catalog->count, sizeof *names.lengths),
        .signatures = allocate_zeroed(catalog->count, sizeof *names.signatures),
        .is_repeat = find_backing_pairs(catalog)};
    struct string_pool signatures;
    string_pool_init(&signatures);
    for (uint32_t id = 0; id < catalog->count; id++) {
        const struct catalog_object *object = object_at(&names, id);
        names.lengths[id] = encoded_length(encoding, name_of(&names, id));
        if (object->arguments != 0)
            names.signatures[id] =
                canonical_signature(&signatures, dataset_string(catalog, object->arguments));
        if (kind_of(object)->backed_by != KIND_NONE) /* the pair's other half */
            names.is_repeat[id] = false;
        if (object->is_from_sql)
            names.is_repeat[id] = object->is_made_up;
        else if (is_schema_of_another_input(&names, object))
            names.is_repeat[id] = true;
    }
    string_pool_free(&signatures);
    return names;
}

enum object_kind parent_kind(const struct measured_names *names, uint32_t object)
{
    const uint32_t parent = find_parent(&names->owners, object_at(names, object));
    return parent != NO_ID ? object_at(names, parent)->kind : KIND_TABLE;
}

/* What a live database holds was not refused. */
const char *why_name_is_reserved(const struct measured_names *names, uint32_t object)
{
    const enum object_kind kind = object_at(names, object)->kind;
    const char *name = name_of(names, object);
    if (object_at(names, object)->line == 0 || is_reference(object_at(names, object)) ||
        why_reserved(kind, KIND_TABLE, name) == NULL)
        return NULL;
    return why_reserved(kind, parent_kind(names, object), name);
}

bool cannot_log_in(const struct measured_names *names, uint32_t object, uint32_t namedatalen)
{
    return kind_of(object_at(names, object))->is_used_to_log_in &&
           splits_character(names->encoding, name_of(names, object), namedatalen - 1);
}

bool is_refused(const struct measured_names *names, uint32_t object, uint32_t namedatalen)
{
    const uint32_t length = names->lengths[object];
    return length == UNSTORABLE || why_name_is_reserved(names, object) != NULL ||
           (length >= namedatalen && kind_of(object_at(names, object))->refuses_long_names);
}

size_t stored_bytes(const struct measured_names *names, uint32_t object, uint32_t namedatalen)
{
    const char *name = name_of(names, object);
    if (names->lengths[object] < namedatalen)
        return strlen(name);
    return surviving_bytes(names->encoding, name, namedatalen - 1);
}
