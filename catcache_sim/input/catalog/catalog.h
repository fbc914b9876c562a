/* A database's named objects: a dataset of struct catalog_object. builder.h makes one. */
#ifndef INPUT_CATALOG_CATALOG_H
#define INPUT_CATALOG_CATALOG_H

#include "input/catalog/kinds.h"
#include "input/dataset.h"

enum toast {
    TOAST_UNKNOWN,
    TOAST_NO,
    TOAST_YES
};

/* What the footprint wants to know besides the names. */
struct object_details {
    uint16_t columns;     /* of an index; 0 if unknown */
    uint16_t extra_bytes; /* of privileges, options and a partition bound in its pg_class row */
    uint8_t toast;        /* an enum toast */
    bool knows_extra_bytes;
};

struct catalog_object {
    uint32_t schema, parent, name, arguments; /* strings */
    uint32_t inherits, extension, file;       /* strings too */
    uint32_t line;                            /* 0 in a live database */
    struct object_details details;
    uint8_t kind;     /* an enum object_kind */
    bool is_from_sql; /* a mention in a history, which has its own way to find clashes */
    bool is_implied;  /* not listed, but named as the schema or the parent of what is */
};

static inline const struct catalog_object *catalog_objects(const struct dataset *catalog)
{
    return catalog->records;
}

static inline const struct kind_info *kind_of(const struct catalog_object *object)
{
    return &kinds[object->kind];
}

#endif
