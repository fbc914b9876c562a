#include "audit/filters.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

static bool matches_any(const struct words *patterns, const char *name)
{
    for (size_t i = 0; i < patterns->count; i++)
        if (strcmp(patterns->items[i], name) == 0 || fnmatch(patterns->items[i], name, 0) == 0)
            return true;
    return false;
}

static bool is_filtered(const struct dataset *catalog, const struct catalog_object *object,
                        const struct filters *filters)
{
    if (filters->excludes_extensions && object->extension != 0)
        return true;
    const char *schema = schema_of(catalog, object);
    const bool may_be_in_any = object->kind == KIND_IDENTIFIER && object->is_in_conflict;
    if (schema == NULL)
        return filters->schemas.count > 0 && !may_be_in_any;
    if (filters->schemas.count > 0 && !matches_any(&filters->schemas, schema))
        return true;
    return matches_any(&filters->excluded_schemas, schema);
}

static void require_schemas(const struct dataset *catalog, const struct filters *filters)
{
    for (size_t i = 0; i < filters->schemas.count; i++) {
        const struct words one = {.items = &filters->schemas.items[i], .count = 1};
        bool matched = false;
        for (size_t id = 0; id < catalog->count && !matched; id++) {
            const char *schema = schema_of(catalog, &catalog_objects(catalog)[id]);
            matched = schema != NULL && matches_any(&one, schema);
        }
        if (!matched)
            fail("--schema %s matches no schema of the input", filters->schemas.items[i]);
    }
}

struct remarks filters_keep_unread(const struct filters *filters, const struct history *history)
{
    if (history == NULL)
        return (struct remarks){0};
    if (filters->accepted == NULL)
        return history->unread;
    struct remarks kept = {.items = allocate_for_good(history->unread.count, sizeof *kept.items)};
    for (size_t i = 0; i < history->unread.count; i++)
        if (!accepted_has_unread(filters->accepted, &history->unread.items[i]))
            kept.items[kept.count++] = history->unread.items[i];
    return kept;
}

const uint8_t *filters_apply(const struct filters *filters, const struct dataset *catalog,
                             uint32_t namedatalen)
{
    const bool looks_at_accepted = filters->accepted != NULL && namedatalen != ANY_SIZE;
    if (filters->schemas.count + filters->excluded_schemas.count == 0 &&
        !filters->excludes_extensions && !looks_at_accepted)
        return NULL;
    require_schemas(catalog, filters);
    uint8_t *filter_results = allocate_for_good(catalog->count, 1);
    for (uint32_t id = 0; id < catalog->count; id++) {
        if (is_filtered(catalog, &catalog_objects(catalog)[id], filters))
            filter_results[id] = FILTERED_OUT;
        else if (looks_at_accepted &&
                 accepted_has_name(filters->accepted, catalog, id, namedatalen))
            filter_results[id] = ACCEPTED;
    }
    return filter_results;
}

static bool is_wanted(const struct filters *filters, const struct dataset *catalog,
                      const struct conflicts *conflicts, size_t index, uint32_t namedatalen)
{
    char room[MARK_SIZE];
    const char *mark = filters->accepted != NULL
                           ? mark_of_conflict(room, catalog, conflicts, index, namedatalen)
                           : NULL;
    const struct conflict *conflict = &conflicts->items[index];
    for (size_t i = 0; i < conflict->count; i++) {
        const uint32_t id = conflict_members(conflicts, index)[i];
        if (is_filtered(catalog, &catalog_objects(catalog)[id], filters))
            continue;
        if (mark == NULL || !accepted_claim_member(filters->accepted, catalog, id, conflict, mark))
            return true;
    }
    return false;
}

void filters_keep_conflicts(const struct filters *filters, const struct dataset *catalog,
                            struct conflicts *conflicts, uint32_t namedatalen)
{
    if (filters->accepted != NULL)
        accepted_forget_claims(filters->accepted);
    bool *is_kept = allocate_zeroed(conflicts->count, sizeof *is_kept);
    for (size_t i = 0; i < conflicts->count; i++)
        is_kept[i] = is_wanted(filters, catalog, conflicts, i, namedatalen);
    conflicts_keep(conflicts, is_kept);
    free(is_kept);
}
