#include "input/catalog/kinds.h"

/* clang-format off */
const struct scope_info scopes[SCOPE_COUNT] = {
    [SCOPE_SCHEMA]      = {"In schema", .by_schema = true},
    [SCOPE_FUNCTIONS]   = {"Functions with equal arguments in", .by_schema = true, .by_arguments = true},
    [SCOPE_COLUMNS]     = {"Columns of", .by_schema = true, .by_parent = true},
    [SCOPE_LABELS]      = {"Labels of", .by_schema = true, .by_parent = true},
    [SCOPE_CONSTRAINTS] = {"Constraints of", .by_schema = true, .by_parent = true},
    [SCOPE_TRIGGERS]    = {"Triggers of", .by_schema = true, .by_parent = true},
    [SCOPE_SCHEMAS]     = {.words = "In the database"},
    [SCOPE_ROLES]       = {.words = "In the cluster"},
    [SCOPE_DATABASES]   = {.words = "In the cluster"},
};

/* A relation with columns has a row type of the same name. */
#define WITH_ROW_TYPE .in_pg_class = true, .in_pg_type = true, .has_columns = true

const struct kind_info kinds[KIND_COUNT] = {
    [KIND_SCHEMA]             = {KIND_SCHEMA, "schema", SCOPE_SCHEMAS, .silence = IF_NOT_EXISTS},

    [KIND_TABLE]              = {KIND_TABLE, "table", SCOPE_SCHEMA, IF_NOT_EXISTS, WITH_ROW_TYPE,
                                 .has_system_columns = true, .may_have_toast = true},
    [KIND_PARTITIONED_TABLE]  = {KIND_TABLE, "partitioned", SCOPE_SCHEMA, IF_NOT_EXISTS, WITH_ROW_TYPE,
                                 .has_system_columns = true},
    [KIND_FOREIGN_TABLE]      = {KIND_TABLE, "foreign", SCOPE_SCHEMA, IF_NOT_EXISTS, WITH_ROW_TYPE,
                                 .has_system_columns = true},
    [KIND_VIEW]               = {KIND_VIEW, "view", SCOPE_SCHEMA, OR_REPLACE, WITH_ROW_TYPE},
    [KIND_MATERIALIZED_VIEW]  = {KIND_VIEW, "materialized", SCOPE_SCHEMA, IF_NOT_EXISTS, WITH_ROW_TYPE,
                                 .has_system_columns = true, .may_have_toast = true},
    [KIND_INDEX]              = {KIND_INDEX, "index", SCOPE_SCHEMA, IF_NOT_EXISTS, .in_pg_class = true},
    /* A sequence has no type, but cannot be created under the name of one. */
    [KIND_SEQUENCE]           = {KIND_SEQUENCE, "sequence", SCOPE_SCHEMA, IF_NOT_EXISTS,
                                 .in_pg_class = true, .in_pg_type = true},
    [KIND_COLUMN]             = {KIND_COLUMN, "column", SCOPE_COLUMNS, .silence = IF_NOT_EXISTS},

    [KIND_TYPE]               = {KIND_TYPE, "type", SCOPE_SCHEMA, .in_pg_type = true},
    [KIND_ENUM]               = {KIND_TYPE, "enum", SCOPE_SCHEMA, .in_pg_type = true},
    [KIND_COMPOSITE_TYPE]     = {KIND_TYPE, "composite", SCOPE_SCHEMA, WITH_ROW_TYPE},
    [KIND_DOMAIN]             = {KIND_TYPE, "domain", SCOPE_SCHEMA, .in_pg_type = true},
    [KIND_RANGE]              = {KIND_TYPE, "range", SCOPE_SCHEMA, .in_pg_type = true},
    [KIND_ENUM_LABEL]         = {KIND_ENUM_LABEL, "enum_label", SCOPE_LABELS, IF_NOT_EXISTS,
                                 .refuses_long_names = true, .may_be_unnamed = true},

    [KIND_FUNCTION]           = {KIND_FUNCTION, "function", SCOPE_FUNCTIONS, .silence = OR_REPLACE},

    [KIND_CONSTRAINT]         = {KIND_CONSTRAINT, "constraint", .scope = SCOPE_CONSTRAINTS},
    [KIND_PRIMARY_KEY]        = {KIND_CONSTRAINT, "primary_key", SCOPE_CONSTRAINTS, .backed_by = KIND_INDEX},
    [KIND_UNIQUE]             = {KIND_CONSTRAINT, "unique", SCOPE_CONSTRAINTS, .backed_by = KIND_INDEX},
    [KIND_EXCLUSION]          = {KIND_CONSTRAINT, "exclusion", SCOPE_CONSTRAINTS, .backed_by = KIND_INDEX},
    [KIND_FOREIGN_KEY]        = {KIND_CONSTRAINT, "foreign_key", .scope = SCOPE_CONSTRAINTS},
    [KIND_CHECK]              = {KIND_CONSTRAINT, "check", .scope = SCOPE_CONSTRAINTS},
    [KIND_NOT_NULL]           = {KIND_CONSTRAINT, "not_null", .scope = SCOPE_CONSTRAINTS},
    [KIND_CONSTRAINT_TRIGGER] = {KIND_CONSTRAINT, "trigger", SCOPE_CONSTRAINTS, .backed_by = KIND_TRIGGER},
    [KIND_TRIGGER]            = {KIND_TRIGGER, "trigger", SCOPE_TRIGGERS, .silence = OR_REPLACE},

    [KIND_ROLE]               = {KIND_ROLE, "role", .scope = SCOPE_ROLES},
    [KIND_DATABASE]           = {KIND_DATABASE, "database", .scope = SCOPE_DATABASES},
};
/* clang-format on */
