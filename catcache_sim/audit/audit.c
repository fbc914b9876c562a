#include "audit/audit.h"

#include "audit/signature.h"
#include "input/catalog/backing.h"
#include "layout/namedatalen.h"
#include "support/fail.h"

#include <stdlib.h>
#include <string.h>

void ids_add(struct ids *ids, uint32_t id)
{
    ids->items = grow_array(ids->items, &ids->capacity, ids->count + 1, sizeof id);
    ids->items[ids->count++] = id;
}

static void clashes_free(struct clashes *clashes)
{
    free(clashes->items);
    free(clashes->members.items);
}

size_t stored_bytes(const struct audit *audit, uint32_t object, uint32_t namedatalen)
{
    const char *name = name_of(audit, object);
    return audit->lengths[object] < namedatalen
               ? strlen(name)
               : surviving_bytes(audit->encoding, name, namedatalen - 1);
}

/* Names that collide at one size collide at every smaller one, so the sizes can be bisected. */
static uint32_t size_without_collision(const struct audit *audit)
{
    uint32_t least = SMALLEST_NAMEDATALEN, most = audit->size_without_cut;
    while (least < most) {
        const uint32_t middle = least + (most - least) / 2;
        if (find_clashes(audit, middle, NULL))
            least = middle + 1;
        else
            most = middle;
    }
    return least;
}

/* Equal numbers for equal argument types. The caller frees the result. */
static uint32_t *number_signatures(const struct dataset *catalog)
{
    const struct catalog_object *objects = catalog_objects(catalog);
    uint32_t *numbers = allocate_zeroed(catalog->count, sizeof *numbers);
    struct string_pool signatures;
    string_pool_init(&signatures);
    for (size_t id = 0; id < catalog->count; id++)
        if (objects[id].arguments != 0)
            numbers[id] =
                canonical_signature(&signatures, dataset_string(catalog, objects[id].arguments));
    string_pool_free(&signatures);
    return numbers;
}

struct audit audit_begin(const struct dataset *catalog, struct encoding *encoding)
{
    struct audit audit = {.catalog = catalog,
                          .encoding = encoding,
                          .lengths = allocate_zeroed(catalog->count, sizeof *audit.lengths),
                          .twins = find_twins(catalog),
                          .signatures = number_signatures(catalog),
                          .size_without_cut = SMALLEST_NAMEDATALEN};
    for (uint32_t id = 0; id < catalog->count; id++) {
        const uint32_t length = encoded_length(encoding, name_of(&audit, id));
        audit.lengths[id] = length;
        if (length != UNSTORABLE && length >= audit.size_without_cut)
            audit.size_without_cut = length + 1;
        audit.objects += is_audited(&audit, id);
    }
    find_clashes(&audit, 0, &audit.duplicates);
    audit.size_without_collision = size_without_collision(&audit);
    return audit;
}

void audit_free(struct audit *audit)
{
    free(audit->lengths);
    free(audit->twins);
    free(audit->signatures);
    clashes_free(&audit->duplicates);
}

struct size_findings audit_size(const struct audit *audit, uint32_t namedatalen)
{
    struct size_findings findings = {.namedatalen = namedatalen};
    if (namedatalen < audit->size_without_collision)
        find_clashes(audit, namedatalen, &findings.collisions);
    bool *collides = allocate_zeroed(audit->catalog->count, sizeof *collides);
    for (size_t i = 0; i < findings.collisions.members.count; i++)
        collides[findings.collisions.members.items[i]] = true;

    for (uint32_t id = 0; id < audit->catalog->count; id++) {
        if (audit->lengths[id] < namedatalen || !is_audited(audit, id))
            continue;
        if (audit->lengths[id] == UNSTORABLE ||
            catalog_objects(audit->catalog)[id].kind == KIND_ENUM_LABEL) {
            ids_add(&findings.refused, id);
            continue;
        }
        findings.truncated++;
        if (!collides[id])
            ids_add(&findings.harmless, id);
    }
    free(collides);
    return findings;
}

void size_findings_free(struct size_findings *findings)
{
    clashes_free(&findings->collisions);
    free(findings->harmless.items);
    free(findings->refused.items);
}

struct ids names_that_look_cut(const struct audit *audit, uint32_t namedatalen)
{
    struct ids ids = {0};
    for (uint32_t id = 0; id < audit->catalog->count; id++) {
        const uint32_t length = audit->lengths[id];
        if (length < namedatalen && length + 4 >= namedatalen && is_audited(audit, id) &&
            catalog_objects(audit->catalog)[id].kind != KIND_ENUM_LABEL &&
            length + most_slack(audit->encoding, name_of(audit, id)) + 1 >= namedatalen)
            ids_add(&ids, id);
    }
    return ids;
}
