#include "audit/findings.h"

#include "layout/namedatalen.h"

#include <stdlib.h>

struct audit audit_begin(const struct dataset *catalog, const uint8_t *filter_results,
                         struct encoding *encoding)
{
    struct audit audit = {.names = measure_names(catalog, encoding),
                          .filter_results = filter_results,
                          .size_without_cut = SMALLEST_NAMEDATALEN,
                          .size_without_collision = UINT32_MAX};
    for (uint32_t id = 0; id < catalog->count; id++) {
        const uint32_t length = audit.names.lengths[id];
        if (filter_result_of(&audit, id) == FILTERED_OUT || catalog_objects(catalog)[id].is_made_up)
            continue;
        if (length != UNSTORABLE && length >= audit.size_without_cut)
            audit.size_without_cut = length + 1;
        audit.objects +=
            measured_is_counted(&audit.names, id) && !catalog_objects(catalog)[id].is_implied;
    }
    audit.duplicates = conflicts_find_duplicates(&audit.names);
    conflicts_drop_ignored(&audit.duplicates, filter_results);
    return audit;
}

void add_reported_conflicts(struct conflicts *conflicts, const struct audit *audit,
                            const struct conflicts *more)
{
    for (size_t i = 0; more != NULL && i < more->count; i++) {
        const uint32_t *members = conflict_members(more, i);
        if (filter_result_of(audit, members[0]) != REPORTED &&
            filter_result_of(audit, members[1]) != REPORTED)
            continue;
        struct conflict conflict = more->items[i];
        conflict.first = (uint32_t)conflicts->members.count;
        APPEND(conflicts->items, conflicts->count, conflict);
        ids_add(&conflicts->members, members[0]);
        ids_add(&conflicts->members, members[1]);
    }
}

struct size_findings audit_size(const struct audit *audit, uint32_t namedatalen,
                                const struct conflicts *from_sql)
{
    const struct measured_names *names = &audit->names;
    struct size_findings findings = {.namedatalen = namedatalen};
    if (namedatalen < audit->size_without_collision)
        findings.collisions = conflicts_find_collisions(names, namedatalen);
    conflicts_drop_ignored(&findings.collisions, audit->filter_results);
    add_reported_conflicts(&findings.collisions, audit, from_sql);
    bool *collides = allocate_zeroed(names->catalog->count, sizeof *collides);
    for (size_t i = 0; i < findings.collisions.members.count; i++)
        collides[findings.collisions.members.items[i]] = true;

    for (uint32_t id = 0; id < names->catalog->count; id++) {
        const bool refused = measured_is_refused(names, id, namedatalen);
        if (!measured_is_counted(names, id) || (!refused && names->lengths[id] < namedatalen))
            continue;
        const bool is_filtered_out = filter_result_of(audit, id) == FILTERED_OUT;
        findings.unlisted +=
            is_filtered_out ? collides[id] : measured_object(names, id)->is_implied;
        if (filter_result_of(audit, id) != REPORTED && !collides[id]) {
            findings.accepted += filter_result_of(audit, id) == ACCEPTED;
        } else if (refused) {
            ids_add(&findings.refused, id);
        } else {
            findings.truncated++;
            if (!collides[id])
                ids_add(&findings.harmless, id);
        }
    }
    free(collides);
    return findings;
}

void find_without_headroom(const struct audit *audit, struct size_findings *findings,
                           uint32_t headroom)
{
    const struct measured_names *names = &audit->names;
    for (uint32_t id = 0; id < names->catalog->count && headroom > 0; id++) {
        const uint32_t length = names->lengths[id];
        if (length < findings->namedatalen && length + headroom >= findings->namedatalen &&
            measured_is_counted(names, id) && !is_reference(measured_object(names, id)) &&
            filter_result_of(audit, id) == REPORTED)
            ids_add(&findings->without_headroom, id);
    }
}

static bool looks_cut(const struct measured_names *names, uint32_t id, uint32_t namedatalen)
{
    const uint32_t length = names->lengths[id];
    if (length >= namedatalen || kind_of(measured_object(names, id))->refuses_long_names)
        return false;
    const size_t unused = namedatalen - 1 - length;
    return unused < LONGEST_CHARACTER &&
           unused <= encoding_most_slack(names->encoding, measured_name(names, id));
}

struct ids names_that_look_cut(const struct audit *audit, uint32_t namedatalen)
{
    struct ids ids = {0};
    for (uint32_t id = 0; id < audit->names.catalog->count; id++)
        if (measured_is_counted(&audit->names, id) && filter_result_of(audit, id) == REPORTED &&
            looks_cut(&audit->names, id, namedatalen))
            ids_add(&ids, id);
    return ids;
}
