#include "audit/filters.h"

#include "support/text_hash.h"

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

/* NULL for what is in none, such as a role. */
static const char *schema_of(const struct dataset *catalog, const struct catalog_object *object)
{
    if (object->kind == KIND_SCHEMA)
        return dataset_string(catalog, object->name);
    if (!scopes[kind_of(object)->scope].by_schema)
        return NULL;
    return object->schema != 0 ? dataset_string(catalog, object->schema) : "public";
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

struct acceptance {
    const struct dataset *rows;
    bool has_kinds;
    struct id_table by_name;
    bool *is_used;
};

static uint32_t name_hash(const struct acceptance *acceptance, const struct dataset *catalog,
                          const struct catalog_object *object)
{
    const char *name = dataset_string(catalog, object->name);
    const char *parent = acceptance->has_kinds ? dataset_string(catalog, object->parent) : "";
    return text_hash(name, strlen(name), text_hash(parent, strlen(parent), 0));
}

static bool describes(const struct acceptance *acceptance, const struct catalog_object *row,
                      const struct dataset *catalog, const struct catalog_object *object)
{
    const struct dataset *rows = acceptance->rows;
    const char *schema = schema_of(catalog, object);
    if (acceptance->has_kinds && kind_of(row)->base != kind_of(object)->base)
        return false;
    if (acceptance->has_kinds && object->is_from_sql && object->is_in_conflict &&
        !row->is_in_conflict)
        return false;
    if (row->schema != 0 &&
        (schema == NULL || strcmp(dataset_string(rows, row->schema), schema) != 0))
        return false;
    if (row->parent != 0 &&
        strcmp(dataset_string(rows, row->parent), dataset_string(catalog, object->parent)) != 0)
        return false;
    return strcmp(dataset_string(rows, row->name), dataset_string(catalog, object->name)) == 0;
}

static bool is_accepted(struct acceptance *acceptance, const struct dataset *catalog,
                        const struct catalog_object *object)
{
    const char *name = dataset_string(catalog, object->name);
    if (object->kind == KIND_IDENTIFIER || (is_reference(object) && !object->is_in_conflict))
        return has_string(&acceptance->rows->strings, name);
    const uint32_t hash = name_hash(acceptance, catalog, object);
    EACH_ID (id, &acceptance->by_name, hash) {
        if (acceptance->is_used[id] ||
            !describes(acceptance, &catalog_objects(acceptance->rows)[id], catalog, object))
            continue;
        acceptance->is_used[id] = acceptance->has_kinds;
        return true;
    }
    return false;
}

static void mark_accepted(uint8_t *filter_results, const struct dataset *catalog,
                          const struct filters *filters)
{
    struct acceptance acceptance = {.rows = filters->accepted,
                                    .has_kinds = filters->accepted_has_kinds,
                                    .is_used =
                                        allocate_zeroed(filters->accepted->count, sizeof(bool))};
    for (uint32_t id = 0; id < acceptance.rows->count; id++)
        id_table_add(&acceptance.by_name,
                     name_hash(&acceptance, acceptance.rows, &catalog_objects(acceptance.rows)[id]),
                     id);
    /* A history may have made a name before, to no harm. The rows were written for the others. */
    for (int in_conflict = 1; in_conflict >= 0; in_conflict--)
        for (uint32_t id = 0; id < catalog->count; id++)
            if (filter_results[id] == REPORTED &&
                (catalog_objects(catalog)[id].is_in_conflict &&
                 catalog_objects(catalog)[id].is_from_sql) == in_conflict &&
                is_accepted(&acceptance, catalog, &catalog_objects(catalog)[id]))
                filter_results[id] = ACCEPTED;
    id_table_free(&acceptance.by_name);
    free(acceptance.is_used);
}

const char *filters_name_of_unread(const struct remark *unread)
{
    return text_of("statement_%08x", unread->fingerprint);
}

struct remarks filters_keep_unread(const struct filters *filters, const struct history *history)
{
    if (history == NULL)
        return (struct remarks){0};
    if (filters->accepted == NULL)
        return history->unread;
    struct remarks kept = {.items = allocate_for_good(history->unread.count, sizeof *kept.items)};
    for (size_t i = 0; i < history->unread.count; i++) {
        const struct remark *unread = &history->unread.items[i];
        if (!has_string(&filters->accepted->strings, filters_name_of_unread(unread)))
            kept.items[kept.count++] = *unread;
    }
    return kept;
}

const uint8_t *filters_apply(const struct filters *filters, const struct dataset *catalog)
{
    if (filters->schemas.count + filters->excluded_schemas.count == 0 &&
        !filters->excludes_extensions && filters->accepted == NULL)
        return NULL;
    require_schemas(catalog, filters);
    uint8_t *filter_results = allocate_for_good(catalog->count, 1);
    for (uint32_t id = 0; id < catalog->count; id++)
        if (is_filtered(catalog, &catalog_objects(catalog)[id], filters))
            filter_results[id] = FILTERED_OUT;
    if (filters->accepted != NULL)
        mark_accepted(filter_results, catalog, filters);
    return filter_results;
}
