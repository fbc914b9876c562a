#include "audit/audit.h"

#include "layout/namedatalen.h"

#include <stdlib.h>

/* Names that collide at one size collide at every smaller one, so the sizes can be bisected. */
static uint32_t size_without_collision(const struct audit *audit)
{
    uint32_t least = SMALLEST_NAMEDATALEN;
    uint32_t most = audit->size_without_cut;
    while (least < most) {
        const uint32_t middle = least + (most - least) / 2;
        if (has_collision(&audit->names, middle))
            least = middle + 1;
        else
            most = middle;
    }
    return least;
}

struct audit audit_begin(const struct dataset *catalog, struct encoding *encoding)
{
    struct audit audit = {.names = measure_names(catalog, encoding),
                          .size_without_cut = SMALLEST_NAMEDATALEN};
    for (uint32_t id = 0; id < catalog->count; id++) {
        const uint32_t length = audit.names.lengths[id];
        if (length != UNSTORABLE && length >= audit.size_without_cut)
            audit.size_without_cut = length + 1;
        audit.objects += is_audited(&audit.names, id);
    }
    audit.duplicates = find_duplicates(&audit.names);
    audit.size_without_collision = size_without_collision(&audit);
    return audit;
}

void audit_free(struct audit *audit)
{
    measured_names_free(&audit->names);
    clashes_free(&audit->duplicates);
}

struct size_findings audit_size(const struct audit *audit, uint32_t namedatalen)
{
    const struct measured_names *names = &audit->names;
    struct size_findings findings = {.namedatalen = namedatalen};
    if (namedatalen < audit->size_without_collision)
        findings.collisions = find_collisions(names, namedatalen);
    bool *collides = allocate_zeroed(names->catalog->count, sizeof *collides);
    for (size_t i = 0; i < findings.collisions.members.count; i++)
        collides[findings.collisions.members.items[i]] = true;

    for (uint32_t id = 0; id < names->catalog->count; id++) {
        if (!is_audited(names, id))
            continue;
        if (is_refused(names, id, namedatalen)) {
            ids_add(&findings.refused, id);
        } else if (names->lengths[id] >= namedatalen) {
            findings.truncated++;
            if (!collides[id])
                ids_add(&findings.harmless, id);
        }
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

static bool looks_cut(const struct measured_names *names, uint32_t id, uint32_t namedatalen)
{
    const uint32_t length = names->lengths[id];
    if (length >= namedatalen || kind_of(object_at(names, id))->refuses_long_names)
        return false;
    const size_t unused = namedatalen - 1 - length;
    return unused < LONGEST_CHARACTER && unused <= most_slack(names->encoding, name_of(names, id));
}

struct ids names_that_look_cut(const struct audit *audit, uint32_t namedatalen)
{
    struct ids ids = {0};
    for (uint32_t id = 0; id < audit->names.catalog->count; id++)
        if (is_audited(&audit->names, id) && looks_cut(&audit->names, id, namedatalen))
            ids_add(&ids, id);
    return ids;
}
