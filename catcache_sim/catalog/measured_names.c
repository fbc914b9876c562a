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
        owners_find_schema(&names->owners, &(struct catalog_object){.schema = object->name});
    return first != NO_ID && measured_object(names, first)->file != object->file;
}

struct measured_names measure_names(const struct dataset *catalog, struct encoding *encoding)
{
    struct measured_names names = {
        .catalog = catalog,
        .owners = owners_index(catalog),
        .encoding = encoding,
        .lengths = allocate_zeroed(catalog->count, sizeof *names.lengths),
        .signatures = allocate_zeroed(catalog->count, sizeof *names.signatures),
        .is_repeat = catalog_backing_pairs(catalog)};
    struct string_pool signatures;
    string_pool_init(&signatures);
    for (uint32_t id = 0; id < catalog->count; id++) {
        const struct catalog_object *object = measured_object(&names, id);
        names.lengths[id] = encoded_length(encoding, measured_name(&names, id));
        if (object->arguments != 0)
            names.signatures[id] =
                signature_intern(&signatures, dataset_string(catalog, object->arguments));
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

enum object_kind measured_parent_kind(const struct measured_names *names, uint32_t object)
{
    const uint32_t parent = owners_find_parent(&names->owners, measured_object(names, object));
    return parent != NO_ID ? measured_object(names, parent)->kind : KIND_TABLE;
}

/* What a live database holds was not refused. */
const char *measured_why_reserved(const struct measured_names *names, uint32_t object)
{
    const enum object_kind kind = measured_object(names, object)->kind;
    const char *name = measured_name(names, object);
    if (measured_object(names, object)->line == 0 || is_reference(measured_object(names, object)) ||
        kind_why_reserved(kind, KIND_TABLE, name) == NULL)
        return NULL;
    return kind_why_reserved(kind, measured_parent_kind(names, object), name);
}

bool measured_cannot_log_in(const struct measured_names *names, uint32_t object,
                            uint32_t namedatalen)
{
    return kind_of(measured_object(names, object))->is_used_to_log_in &&
           encoding_splits_character(names->encoding, measured_name(names, object),
                                     namedatalen - 1);
}

bool measured_is_refused(const struct measured_names *names, uint32_t object, uint32_t namedatalen)
{
    const uint32_t length = names->lengths[object];
    return length == UNSTORABLE || measured_why_reserved(names, object) != NULL ||
           (length >= namedatalen && kind_of(measured_object(names, object))->refuses_long_names);
}

size_t measured_stored_bytes(const struct measured_names *names, uint32_t object,
                             uint32_t namedatalen)
{
    const char *name = measured_name(names, object);
    if (names->lengths[object] < namedatalen)
        return strlen(name);
    return encoding_surviving_bytes(names->encoding, name, namedatalen - 1);
}
