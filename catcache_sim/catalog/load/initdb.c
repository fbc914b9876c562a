#include "catalog/load/initdb.h"

#include "catalog/conflicts.h"
#include "catalog/file/reader.h"

const char *catalog_why_initdb_fails(uint32_t namedatalen)
{
    static struct dataset catalog;
    static struct measured_names names;
    if (catalog.count == 0) {
        catalog = builtin_catalog();
        names = measure_names(&catalog, encoding_named("UTF8", NULL));
    }
    struct conflicts collisions = conflicts_find_collisions(&names, namedatalen);
    const char *why = NULL;
    if (collisions.count > 0) {
        const uint32_t *members = conflict_members(&collisions, 0);
        why = text_of(
            "At %u, some of PostgreSQL 18's own names collide when they are cut, such as %s "
            "and %s. A stock build needs at least %u. \"catcache_sim audit --builtin "
            "--namedatalen %u\" lists the names to change.",
            namedatalen, measured_name(&names, members[0]), measured_name(&names, members[1]),
            conflicts_size_without_collision(&names, NULL), namedatalen);
    }
    conflicts_free(&collisions);
    return why;
}
