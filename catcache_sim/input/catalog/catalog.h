/* A database's named objects: a dataset of struct catalog_object. */
#ifndef INPUT_CATALOG_CATALOG_H
#define INPUT_CATALOG_CATALOG_H

#include "input/dataset.h"

enum object_kind {
    KIND_SCHEMA,
    KIND_TABLE,
    KIND_VIEW,
    KIND_INDEX,
    KIND_SEQUENCE,
    KIND_COLUMN,
    KIND_TYPE,
    KIND_ENUM_LABEL,
    KIND_FUNCTION,
    KIND_CONSTRAINT,
    KIND_TRIGGER,
    KIND_ROLE,
    KIND_DATABASE,
    KIND_COUNT
};

enum object_subkind {
    SUBKIND_NONE,
    SUBKIND_PARTITIONED,
    SUBKIND_FOREIGN,
    SUBKIND_MATERIALIZED,
    SUBKIND_ENUM,
    SUBKIND_COMPOSITE,
    SUBKIND_DOMAIN,
    SUBKIND_RANGE,
    SUBKIND_PRIMARY_KEY,
    SUBKIND_UNIQUE,
    SUBKIND_EXCLUSION,
    SUBKIND_FOREIGN_KEY,
    SUBKIND_CHECK,
    SUBKIND_NOT_NULL,
    SUBKIND_TRIGGER,
    SUBKIND_COUNT
};

enum toast {
    TOAST_UNKNOWN,
    TOAST_NO,
    TOAST_YES
};

struct catalog_object {
    uint32_t schema, parent, name, arguments; /* strings */
    uint32_t line;
    uint16_t columns;     /* of an index; 0 if unknown */
    uint16_t extra_bytes; /* of privileges, options and a partition bound in its pg_class row */
    uint8_t kind;
    uint8_t subkind : 4;
    uint8_t toast : 2;
    uint8_t knows_extra_bytes : 1;
};

static inline const struct catalog_object *catalog_objects(const struct dataset *catalog)
{
    return catalog->records;
}

/* Whether an index of the same name enforces it. */
static inline bool is_key_constraint(const struct catalog_object *object)
{
    return object->subkind == SUBKIND_PRIMARY_KEY || object->subkind == SUBKIND_UNIQUE ||
           object->subkind == SUBKIND_EXCLUSION;
}

#endif
