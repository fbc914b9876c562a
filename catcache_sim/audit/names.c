#include "audit/names.h"

#include "audit/signature.h"
#include "input/catalog/backing.h"
#include "support/fail.h"

#include <stdlib.h>
#include <string.h>

struct measured_names measure_names(const struct dataset *catalog, struct encoding *encoding)
{
    struct measured_names names = {
        .catalog = catalog,
        .encoding = encoding,
        .lengths = allocate_zeroed(catalog->count, sizeof *names.lengths),
        .signatures = allocate_zeroed(catalog->count, sizeof *names.signatures),
        .backs_constraint = find_backing_pairs(catalog)};
    struct string_pool signatures;
    string_pool_init(&signatures);
    for (uint32_t id = 0; id < catalog->count; id++) {
        const struct catalog_object *object = object_at(&names, id);
        names.lengths[id] = encoded_length(encoding, name_of(&names, id));
        if (object->arguments != 0)
            names.signatures[id] =
                canonical_signature(&signatures, dataset_string(catalog, object->arguments));
        if (kind_of(object)->backed_by != KIND_NONE) /* the pair's other half */
            names.backs_constraint[id] = false;
    }
    string_pool_free(&signatures);
    return names;
}

void measured_names_free(struct measured_names *names)
{
    free(names->lengths);
    free(names->signatures);
    free(names->backs_constraint);
}

bool is_refused(const struct measured_names *names, uint32_t object, uint32_t namedatalen)
{
    const uint32_t length = names->lengths[object];
    return length == UNSTORABLE ||
           (length >= namedatalen && kind_of(object_at(names, object))->refuses_long_names);
}

size_t stored_bytes(const struct measured_names *names, uint32_t object, uint32_t namedatalen)
{
    const char *name = name_of(names, object);
    if (names->lengths[object] < namedatalen)
        return strlen(name);
    return surviving_bytes(names->encoding, name, namedatalen - 1);
}
