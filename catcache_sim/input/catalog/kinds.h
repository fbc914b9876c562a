/* What is true of each kind of named object. Code asks these tables, never the enums' order. */
#ifndef INPUT_CATALOG_KINDS_H
#define INPUT_CATALOG_KINDS_H

#include <stdbool.h>

/* Where a name must be unique: each scope stands for a unique index of a system catalog. */
enum scope {
    SCOPE_NONE,
    SCOPE_SCHEMA, /* pg_class and pg_type together, since a table is in both */
    SCOPE_FUNCTIONS,
    SCOPE_COLUMNS,
    SCOPE_LABELS,
    SCOPE_CONSTRAINTS,
    SCOPE_TRIGGERS,
    SCOPE_SCHEMAS,
    SCOPE_ROLES,
    SCOPE_DATABASES,
    SCOPE_COUNT
};

struct scope_info {
    const char *words; /* for a report, in front of the place */
    /* What the index has beside the name. */
    bool by_schema;
    bool by_parent;
    bool by_arguments;
};

extern const struct scope_info scopes[SCOPE_COUNT];

/* A subkind, such as a partitioned table, is a kind of its own. */
enum object_kind {
    KIND_NONE,
    KIND_SCHEMA,
    KIND_TABLE,
    KIND_PARTITIONED_TABLE,
    KIND_FOREIGN_TABLE,
    KIND_VIEW,
    KIND_MATERIALIZED_VIEW,
    KIND_INDEX,
    KIND_SEQUENCE,
    KIND_COLUMN,
    KIND_TYPE,
    KIND_ENUM,
    KIND_COMPOSITE_TYPE,
    KIND_DOMAIN,
    KIND_RANGE,
    KIND_ENUM_LABEL,
    KIND_FUNCTION,
    KIND_CONSTRAINT,
    KIND_PRIMARY_KEY,
    KIND_UNIQUE,
    KIND_EXCLUSION,
    KIND_FOREIGN_KEY,
    KIND_CHECK,
    KIND_NOT_NULL,
    KIND_CONSTRAINT_TRIGGER,
    KIND_TRIGGER,
    KIND_ROLE,
    KIND_DATABASE,
    KIND_COUNT
};

/* The clause under which creating a second object of one name raises no error. */
enum silence {
    NEVER_SILENT,
    IF_NOT_EXISTS,
    OR_REPLACE
};

struct kind_info {
    enum object_kind base; /* the kind that this is a subkind of, or else itself */
    const char *word;      /* in a catalog file's `kind`, or for a subkind in its `subkind` */
    enum scope scope;
    enum silence silence;
    /* What enforces such a constraint. It has the same name, which must be free in its scope too.
     */
    enum object_kind backed_by;
    /* Within SCOPE_SCHEMA: where the name must be free. */
    bool in_pg_class;
    bool in_pg_type;
    bool refuses_long_names; /* where other kinds cut them */
    bool may_be_unnamed;
    bool has_columns;
    bool has_system_columns;
    bool may_have_toast;
};

extern const struct kind_info kinds[KIND_COUNT];

static inline const char *kind_name(enum object_kind kind)
{
    return kinds[kinds[kind].base].word;
}

/* Empty for a kind that is no subkind. */
static inline const char *subkind_name(enum object_kind kind)
{
    return kinds[kind].base != kind ? kinds[kind].word : "";
}

#endif
