/*
 * Models name resolution in a backend that has seen every object of a catalog: a search in each
 * object's name-keyed cache. An unqualified relation or type is also tried in a schema that lacks
 * it, as the search path makes a server do, which is a negative hit.
 *
 * Left out: constraints, triggers and databases, which have no cache by name. The parser finds
 * functions through lists; here each is searched by its whole key.
 */
#include "catalog/objects.h"
#include "layout/rows.h"
#include "support/fail.h"
#include "support/text_hash.h"
#include "worker/workloads/visits.h"

enum {
    MAX_ARGUMENTS = 100 /* FUNC_MAX_ARGS */
};

/* Catalog files hold no oids, so each string's offset stands in for one. */
static datum oid_for(uint32_t string)
{
    return integer_key(FIRST_USER_OID + string);
}

static datum argument_types(struct bump_context *memory, const char *arguments)
{
    uint32_t oids[MAX_ARGUMENTS];
    size_t count = 0;
    for (; *arguments != '\0' && count < MAX_ARGUMENTS; arguments += strspn(arguments, ", ")) {
        const size_t length = strcspn(arguments, ",");
        oids[count++] = text_hash(arguments, length, 0);
        arguments += length;
    }
    return bytes_key(memory, oids, count * sizeof *oids);
}

struct search {
    enum syscache_id cache; /* SYSCACHE_COUNT if the object has none by name */
    table_key key;
    size_t row; /* its length without the name */
};

static struct search search_for(struct bump_context *keys, const struct dataset *catalog,
                                const struct catalog_object *object)
{
    const datum name = name_key(keys, dataset_string(catalog, object->name));
    const datum schema = oid_for(object->schema);
    const datum parent = integer_key(pair_hash(object->schema, object->parent));
    switch (kind_of(object)->base) {
    case KIND_TABLE:
    case KIND_VIEW:
    case KIND_INDEX:
    case KIND_SEQUENCE:
        return (struct search){RELNAMENSP, {{name, schema}}, PG_CLASS_ROW};
    case KIND_TYPE:
        return (struct search){TYPENAMENSP, {{name, schema}}, PG_TYPE_ROW};
    case KIND_COLUMN:
        return (struct search){ATTNAME, {{parent, name}}, PG_ATTRIBUTE_ROW};
    case KIND_ENUM_LABEL:
        return (struct search){ENUMTYPOIDNAME, {{parent, name}}, PG_ENUM_ROW};
    case KIND_FUNCTION: {
        const datum arguments = argument_types(keys, dataset_string(catalog, object->arguments));
        return (struct search){PROCNAMEARGSNSP, {{name, arguments, schema}}, PG_PROC_ROW};
    }
    case KIND_SCHEMA:
        return (struct search){NAMESPACENAME, {{name}}, PG_NAMESPACE_ROW};
    case KIND_ROLE:
        return (struct search){AUTHNAME, {{name}}, PG_AUTHID_ROW};
    default:
        return (struct search){.cache = SYSCACHE_COUNT};
    }
}

static void add_object(struct visits *visits, const struct dataset *catalog, uint32_t index)
{
    const struct catalog_object *objects = catalog_objects(catalog);
    const struct catalog_object *object = &objects[index];
    struct search search = search_for(&visits->keys, catalog, object);
    if (search.cache == SYSCACHE_COUNT)
        return;
    const size_t name_at =
        strcspn(syscaches[search.cache].key_types, (const char[]){KEY_NAME, '\0'});
    const size_t length = row_length_with(search.row, search.key.values[name_at]);
    const uint32_t found = visits_add(visits, search.cache, search.key, length, index + 1);
    visits->merged_names += objects[found - 1].name != object->name;
    if (search.cache == RELNAMENSP || search.cache == TYPENAMENSP) {
        search.key.values[1] = integer_key(CATALOG_SCHEMA);
        visits_add(visits, search.cache, search.key, 0, 0);
    }
}

static void *prepare(const struct workload_options *options)
{
    struct visits *visits = visits_create();
    for (uint32_t i = 0; i < options->input->count; i++)
        add_object(visits, options->input, i);
    if (visits->target_count == 0)
        fail("the catalog has nothing to look up: constraints, triggers and databases have no "
             "cache by name");
    visits_shuffle(visits, options);
    return visits;
}

const struct engine lookup_engine = {
    .prepare = prepare, .run = visits_run, .describe = visits_describe, .warm_up = visits_warm_up};
