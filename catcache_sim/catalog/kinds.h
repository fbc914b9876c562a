/* What is true of each kind of named object. Code asks these tables, never the enums' order. */
#ifndef CATALOG_KINDS_H
#define CATALOG_KINDS_H

#include <stdbool.h>
#include <stdint.h>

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
    SCOPE_POLICIES,
    SCOPE_RULES,
    SCOPE_PARAMETERS,
    SCOPE_OPERATORS,
    SCOPE_KIND_IN_SCHEMA,
    SCOPE_KIND_IN_METHOD,
    SCOPE_KIND_IN_DATABASE,
    SCOPE_KIND_IN_CLUSTER,
    SCOPE_SESSION, /* of names that are in no catalog, and that only SQL shows */
    SCOPE_COUNT
};

struct scope_info {
    const char *words; /* for a report, in front of the place */
    /* What the index has beside the name. */
    bool by_schema;
    bool by_parent;
    bool by_arguments;
    bool by_kind; /* it stands for several catalogs, one for each kind */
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
    KIND_PROCEDURE,
    KIND_AGGREGATE,
    KIND_PARAMETER,
    KIND_IN_PARAMETER,
    KIND_OUT_PARAMETER,
    KIND_INOUT_PARAMETER,
    KIND_CONSTRAINT,
    KIND_PRIMARY_KEY,
    KIND_UNIQUE,
    KIND_EXCLUSION,
    KIND_FOREIGN_KEY,
    KIND_CHECK,
    KIND_NOT_NULL,
    KIND_CONSTRAINT_TRIGGER,
    KIND_TRIGGER,
    KIND_STATEMENT_TRIGGER,
    KIND_ROLE,
    KIND_DATABASE,
    KIND_POLICY,
    KIND_RULE,
    KIND_STATISTICS,
    KIND_COLLATION,
    KIND_CONVERSION,
    KIND_TS_CONFIGURATION,
    KIND_TS_DICTIONARY,
    KIND_TS_PARSER,
    KIND_TS_TEMPLATE,
    KIND_OPERATOR,
    KIND_OPERATOR_CLASS,
    KIND_OPERATOR_FAMILY,
    KIND_PUBLICATION,
    KIND_SUBSCRIPTION,
    KIND_EVENT_TRIGGER,
    KIND_ACCESS_METHOD,
    KIND_FOREIGN_DATA_WRAPPER,
    KIND_FOREIGN_SERVER,
    KIND_LANGUAGE,
    KIND_EXTENSION,
    KIND_TABLESPACE,
    KIND_REPLICATION_SLOT,
    KIND_PREPARED_STATEMENT,
    KIND_SAVEPOINT,
    KIND_CURSOR,
    KIND_CHANNEL,
    KIND_NOTIFIED_CHANNEL, /* as the argument of pg_notify */
    KIND_APPLICATION_NAME,
    KIND_STANDBY,
    KIND_UNREAD, /* a statement, named by its fingerprint */
    KIND_WITH_QUERY,
    KIND_ALIAS,
    KIND_IDENTIFIER, /* any other */
    KIND_COUNT
};

/* What a statement says to do if its name is taken. */
enum on_conflict {
    RAISE_ERROR,
    IF_NOT_EXISTS,
    OR_REPLACE
};

/* Most scopes have one unique index, the first. These have two, and a name may be in both. */
enum unique_index {
    IN_PG_CLASS = 1,
    IN_PG_TYPE = 2,
    AMONG_INPUTS = 1,
    AMONG_OUTPUTS = 2,
    FIRST_INDEX = 1,
    SECOND_INDEX = 2
};

enum inheritance {
    NOT_INHERITED,
    BY_PARTITIONS,
    BY_ALL_CHILDREN
};

struct kind_info {
    enum object_kind base; /* the kind that this is a subkind of, or else itself */
    const char *word;      /* in a catalog file's `kind`, or for a subkind in its `subkind` */
    enum scope scope;
    enum on_conflict on_conflict;
    const char *sql; /* what follows ALTER in a statement that renames it; NULL if none does */
    /* What enforces such a constraint. Its name is the same, and must be free in its scope too. */
    enum object_kind backed_by;
    enum object_kind parent; /* what an unlisted parent is taken for */
    enum inheritance inheritance;
    unsigned indexes; /* 0 in a scope that has one */
    bool reserves_pg_prefix;
    bool is_used_to_log_in;
    bool refuses_long_names; /* where other kinds cut them */
    bool may_be_unnamed;
    bool has_columns;
    bool has_system_columns;
    bool may_have_toast;
};

extern const struct kind_info kinds[KIND_COUNT];

/* Two names conflict if they are equal in one index of one scope. */
static inline bool is_in_index(enum object_kind kind, unsigned any_of)
{
    return ((kinds[kind].indexes != 0 ? kinds[kind].indexes : FIRST_INDEX) & any_of) != 0;
}

/* A number for that index, which the kinds that are in it share; 0 if this kind is not in it. */
static inline uint32_t index_key(enum object_kind kind, enum unique_index index)
{
    const enum scope scope = kinds[kind].scope;
    const uint32_t catalog = scopes[scope].by_kind ? SCOPE_COUNT + (uint32_t)kind : scope;
    return is_in_index(kind, index) ? 2 * catalog + index : 0;
}

static inline const char *kind_name(enum object_kind kind)
{
    return kinds[kinds[kind].base].word;
}

/* Empty for a kind that is no subkind. */
static inline const char *subkind_name(enum object_kind kind)
{
    return kinds[kind].base != kind ? kinds[kind].word : "";
}

/* Names that a server refuses at any size. */

/* Why an object cannot be created under this name, or NULL. The server's own objects pass. */
const char *kind_why_reserved(enum object_kind kind, enum object_kind parent, const char *name);

#endif
