/*
 * Models name resolution in a backend that has seen every object of a catalog: a search in each
 * object's name-keyed cache. An unqualified relation or type is also tried in a schema that lacks
 * it, as the search path makes a server do, which is a negative hit.
 *
 * Left out: constraints, triggers and databases, which have no cache by name. The parser finds
 * functions through lists; here each is searched by its whole key.
 */
#include "input/catalog/catalog.h"
#include "layout/rows.h"
#include "support/fail.h"
#include "support/text_hash.h"
#include "workloads/visits.h"

enum {
    MAX_ARGUMENTS = 100,
    WARM_UP_VISITS = 40000
};

/* Catalog files hold no oids, so each string's offset stands in for one. */
static datum oid_for(uint32_t string)
{
    return integer_key(FIRST_USER_OID + string);
}

static datum argument_types(struct stock *stock, const char *arguments)
{
    uint32_t oids[MAX_ARGUMENTS];
    size_t count = 0;
    for (; *arguments != '\0' && count < MAX_ARGUMENTS; arguments += strspn(arguments, ", ")) {
        const size_t length = strcspn(arguments, ",");
        oids[count++] = text_hash(arguments, length, 0);
        arguments += length;
    }
    return bytes_key(stock, oids, count * sizeof *oids);
}

static void add_object(struct visits *visits, const struct dataset *catalog, uint32_t index)
{
    const struct catalog_object *objects = catalog_objects(catalog), *object = &objects[index];
    const datum name = name_key(&visits->keys, dataset_string(catalog, object->name));
    const datum schema = oid_for(object->schema);
    const datum parent = integer_key(pair_hash(object->schema, object->parent));
    enum syscache_id cache = RELNAMENSP;
    table_key key = {{name, schema}};
    size_t row = PG_CLASS_ROW;

    switch (kind_of(object)->base) {
    case KIND_TABLE:
    case KIND_VIEW:
    case KIND_INDEX:
    case KIND_SEQUENCE:
        break;
    case KIND_TYPE:
        cache = TYPENAMENSP, row = PG_TYPE_ROW;
        break;
    case KIND_COLUMN:
        cache = ATTNAME, row = PG_ATTRIBUTE_ROW, key = (table_key){{parent, name}};
        break;
    case KIND_ENUM_LABEL:
        cache = ENUMTYPOIDNAME, row = PG_ENUM_ROW, key = (table_key){{parent, name}};
        break;
    case KIND_FUNCTION:
        cache = PROCNAMEARGSNSP, row = PG_PROC_ROW;
        key = (table_key){
            {name, argument_types(&visits->keys, dataset_string(catalog, object->arguments)),
             schema}};
        break;
    case KIND_SCHEMA:
        cache = NAMESPACENAME, row = PG_NAMESPACE_ROW;
        break;
    case KIND_ROLE:
        cache = AUTHNAME, row = PG_AUTHID_ROW;
        break;
    default:
        return;
    }

    const uint32_t found =
        visits_add(visits, cache, key, row_length(row, PGNAME_DATALEN), index + 1);
    visits->merged_names += objects[found - 1].name != object->name;
    if (cache == RELNAMENSP || cache == TYPENAMENSP)
        visits_add(visits, cache, (table_key){{name, integer_key(CATALOG_SCHEMA)}}, 0, 0);
}

static void *prepare(const struct workload_options *options)
{
    struct visits *visits = visits_create();
    for (uint32_t i = 0; i < options->input->count; i++)
        add_object(visits, options->input, i);
    if (visits->target_count == 0)
        fail("the catalog has nothing to look up: constraints, triggers and databases have no "
             "cache by name");
    visits_shuffle(visits, options->seed);
    /* Batches are sized for the slowest arm, so one of them may be too short to warm the others. */
    visits_run(visits, WARM_UP_VISITS, &(struct tally){0});
    return visits;
}

const struct engine lookup_engine = {prepare, visits_run, visits_describe};
