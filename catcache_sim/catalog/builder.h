/* The one way in which objects get into a catalog, whatever they were read from. */
#ifndef CATALOG_BUILDER_H
#define CATALOG_BUILDER_H

#include "catalog/catalog.h"

/* Names are UTF-8, whole, and without SQL's quotes. NULL counts as empty. */
struct new_object {
    enum object_kind kind;
    const char *schema, *parent, *name, *arguments;
    const char *inherits; /* the table of which it is a child or a partition */
    const char *extension;
    uint32_t file; /* from catalog_file */
    uint32_t line;
    bool is_from_sql, is_implied;
    struct object_details details;
};

void catalog_init(struct dataset *catalog);

uint32_t catalog_file(struct dataset *catalog, const char *name);

/* Returns NULL, or why the object was not added. */
const char *catalog_add(struct dataset *catalog, const struct new_object *object);

#endif
