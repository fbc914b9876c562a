#include "catalog/kinds.h"

#include <stddef.h>

/* clang-format off */
#define IN_PARENT .by_schema = true, .by_parent = true

const struct scope_info scopes[SCOPE_COUNT] = {
    [SCOPE_SCHEMA]           = {"In schema", .by_schema = true},
    [SCOPE_FUNCTIONS]        = {"Functions with equal arguments in", .by_schema = true, .by_arguments = true},
    [SCOPE_OPERATORS]        = {"Operators with equal arguments in", .by_schema = true, .by_arguments = true},
    [SCOPE_PARAMETERS]       = {"Parameters of", IN_PARENT, .by_arguments = true},
    [SCOPE_COLUMNS]          = {"Columns of", IN_PARENT},
    [SCOPE_LABELS]           = {"Labels of", IN_PARENT},
    [SCOPE_CONSTRAINTS]      = {"Constraints of", IN_PARENT},
    [SCOPE_TRIGGERS]         = {"Triggers of", IN_PARENT},
    [SCOPE_POLICIES]         = {"Policies of", IN_PARENT},
    [SCOPE_RULES]            = {"Rules of", IN_PARENT},
    [SCOPE_SCHEMAS]          = {.words = "In the database"},
    [SCOPE_ROLES]            = {.words = "In the cluster"},
    [SCOPE_DATABASES]        = {.words = "In the cluster"},
    [SCOPE_KIND_IN_SCHEMA]   = {"In schema", .by_schema = true, .by_kind = true},
    [SCOPE_KIND_IN_METHOD]   = {"For the schema and access method", IN_PARENT, .by_kind = true},
    [SCOPE_KIND_IN_DATABASE] = {"In the database", .by_kind = true},
    [SCOPE_KIND_IN_CLUSTER]  = {"In the cluster", .by_kind = true},
    [SCOPE_SESSION]          = {"In the session", .by_kind = true},
};

/* A relation with columns has a row type of the same name. */
#define WITH_ROW_TYPE .indexes = IN_PG_CLASS | IN_PG_TYPE, .has_columns = true
#define STORED WITH_ROW_TYPE, .has_system_columns = true
#define OF_TABLE .parent = KIND_TABLE
#define PLAIN(kind, word, scope, on_conflict, words) [kind] = {kind, word, scope, on_conflict, .sql = (words)}

const struct kind_info kinds[KIND_COUNT] = {
    [KIND_SCHEMA]             = {KIND_SCHEMA, "schema", SCOPE_SCHEMAS, IF_NOT_EXISTS, "SCHEMA", .reserves_pg_prefix = true},

    [KIND_TABLE]              = {KIND_TABLE, "table", SCOPE_SCHEMA, IF_NOT_EXISTS, "TABLE", STORED, .may_have_toast = true},
    [KIND_PARTITIONED_TABLE]  = {KIND_TABLE, "partitioned", SCOPE_SCHEMA, IF_NOT_EXISTS, "TABLE", STORED},
    [KIND_FOREIGN_TABLE]      = {KIND_TABLE, "foreign", SCOPE_SCHEMA, IF_NOT_EXISTS, "FOREIGN TABLE", STORED},
    [KIND_VIEW]               = {KIND_VIEW, "view", SCOPE_SCHEMA, OR_REPLACE, "VIEW", WITH_ROW_TYPE},
    [KIND_MATERIALIZED_VIEW]  = {KIND_VIEW, "materialized", SCOPE_SCHEMA, IF_NOT_EXISTS, "MATERIALIZED VIEW", STORED,
                                 .may_have_toast = true},
    [KIND_INDEX]              = {KIND_INDEX, "index", SCOPE_SCHEMA, IF_NOT_EXISTS, "INDEX", OF_TABLE, .indexes = IN_PG_CLASS},
    /* A sequence has no type, but cannot be created under the name of one. */
    [KIND_SEQUENCE]           = {KIND_SEQUENCE, "sequence", SCOPE_SCHEMA, IF_NOT_EXISTS, "SEQUENCE",
                                 .indexes = IN_PG_CLASS | IN_PG_TYPE},
    [KIND_COLUMN]             = {KIND_COLUMN, "column", SCOPE_COLUMNS, IF_NOT_EXISTS, "COLUMN", OF_TABLE,
                                 .inheritance = BY_ALL_CHILDREN},

    [KIND_TYPE]               = {KIND_TYPE, "type", SCOPE_SCHEMA, RAISE_ERROR, "TYPE", .indexes = IN_PG_TYPE},
    [KIND_ENUM]               = {KIND_TYPE, "enum", SCOPE_SCHEMA, RAISE_ERROR, "TYPE", .indexes = IN_PG_TYPE},
    [KIND_COMPOSITE_TYPE]     = {KIND_TYPE, "composite", SCOPE_SCHEMA, RAISE_ERROR, "TYPE", WITH_ROW_TYPE},
    [KIND_DOMAIN]             = {KIND_TYPE, "domain", SCOPE_SCHEMA, RAISE_ERROR, "DOMAIN", .indexes = IN_PG_TYPE},
    [KIND_RANGE]              = {KIND_TYPE, "range", SCOPE_SCHEMA, RAISE_ERROR, "TYPE", .indexes = IN_PG_TYPE},
    [KIND_ENUM_LABEL]         = {KIND_ENUM_LABEL, "enum_label", SCOPE_LABELS, IF_NOT_EXISTS, "VALUE", .parent = KIND_ENUM,
                                 .refuses_long_names = true, .may_be_unnamed = true},

    [KIND_FUNCTION]           = {KIND_FUNCTION, "function", SCOPE_FUNCTIONS, OR_REPLACE, .sql = "ROUTINE"},
    [KIND_PROCEDURE]          = {KIND_FUNCTION, "procedure", SCOPE_FUNCTIONS, OR_REPLACE, .sql = "ROUTINE"},
    [KIND_AGGREGATE]          = {KIND_FUNCTION, "aggregate", SCOPE_FUNCTIONS, OR_REPLACE, .sql = "ROUTINE"},
    [KIND_PARAMETER]          = {KIND_PARAMETER, "parameter", SCOPE_PARAMETERS, .indexes = AMONG_INPUTS},
    [KIND_IN_PARAMETER]       = {KIND_PARAMETER, "in", SCOPE_PARAMETERS, .indexes = AMONG_INPUTS},
    [KIND_OUT_PARAMETER]      = {KIND_PARAMETER, "out", SCOPE_PARAMETERS, .indexes = AMONG_OUTPUTS},
    [KIND_INOUT_PARAMETER]    = {KIND_PARAMETER, "inout", SCOPE_PARAMETERS, .indexes = AMONG_INPUTS | AMONG_OUTPUTS},
    [KIND_OPERATOR]           = {KIND_OPERATOR, "operator", SCOPE_OPERATORS, .refuses_long_names = true},

#define CONSTRAINT(word) KIND_CONSTRAINT, word, SCOPE_CONSTRAINTS, RAISE_ERROR, "CONSTRAINT", OF_TABLE
    [KIND_CONSTRAINT]         = {CONSTRAINT("constraint")},
    [KIND_PRIMARY_KEY]        = {CONSTRAINT("primary_key"), .backed_by = KIND_INDEX},
    [KIND_UNIQUE]             = {CONSTRAINT("unique"), .backed_by = KIND_INDEX},
    [KIND_EXCLUSION]          = {CONSTRAINT("exclusion"), .backed_by = KIND_INDEX},
    [KIND_FOREIGN_KEY]        = {CONSTRAINT("foreign_key")},
    [KIND_CHECK]              = {CONSTRAINT("check"), .inheritance = BY_ALL_CHILDREN},
    [KIND_NOT_NULL]           = {CONSTRAINT("not_null"), .inheritance = BY_ALL_CHILDREN},
    [KIND_CONSTRAINT_TRIGGER] = {CONSTRAINT("trigger"), .backed_by = KIND_TRIGGER},
    [KIND_TRIGGER]            = {KIND_TRIGGER, "trigger", SCOPE_TRIGGERS, OR_REPLACE, "TRIGGER", OF_TABLE,
                                 .inheritance = BY_PARTITIONS},
    [KIND_STATEMENT_TRIGGER]  = {KIND_TRIGGER, "statement", SCOPE_TRIGGERS, OR_REPLACE, "TRIGGER", OF_TABLE},
    [KIND_POLICY]             = {KIND_POLICY, "policy", SCOPE_POLICIES, RAISE_ERROR, "POLICY", OF_TABLE},
    [KIND_RULE]               = {KIND_RULE, "rule", SCOPE_RULES, OR_REPLACE, "RULE", OF_TABLE},

    PLAIN(KIND_STATISTICS,           "statistics",                SCOPE_KIND_IN_SCHEMA,   IF_NOT_EXISTS, "STATISTICS"),
    PLAIN(KIND_COLLATION,            "collation",                 SCOPE_KIND_IN_SCHEMA,   IF_NOT_EXISTS, "COLLATION"),
    PLAIN(KIND_CONVERSION,           "conversion",                SCOPE_KIND_IN_SCHEMA,   RAISE_ERROR,   "CONVERSION"),
    PLAIN(KIND_TS_CONFIGURATION,     "text_search_configuration", SCOPE_KIND_IN_SCHEMA,   RAISE_ERROR,   "TEXT SEARCH CONFIGURATION"),
    PLAIN(KIND_TS_DICTIONARY,        "text_search_dictionary",    SCOPE_KIND_IN_SCHEMA,   RAISE_ERROR,   "TEXT SEARCH DICTIONARY"),
    PLAIN(KIND_TS_PARSER,            "text_search_parser",        SCOPE_KIND_IN_SCHEMA,   RAISE_ERROR,   "TEXT SEARCH PARSER"),
    PLAIN(KIND_TS_TEMPLATE,          "text_search_template",      SCOPE_KIND_IN_SCHEMA,   RAISE_ERROR,   "TEXT SEARCH TEMPLATE"),
    PLAIN(KIND_OPERATOR_CLASS,       "operator_class",            SCOPE_KIND_IN_METHOD,   RAISE_ERROR,   "OPERATOR CLASS"),
    PLAIN(KIND_OPERATOR_FAMILY,      "operator_family",           SCOPE_KIND_IN_METHOD,   RAISE_ERROR,   "OPERATOR FAMILY"),
    PLAIN(KIND_PUBLICATION,          "publication",               SCOPE_KIND_IN_DATABASE, RAISE_ERROR,   "PUBLICATION"),
    PLAIN(KIND_SUBSCRIPTION,         "subscription",              SCOPE_KIND_IN_DATABASE, RAISE_ERROR,   "SUBSCRIPTION"),
    PLAIN(KIND_EVENT_TRIGGER,        "event_trigger",             SCOPE_KIND_IN_DATABASE, RAISE_ERROR,   "EVENT TRIGGER"),
    PLAIN(KIND_ACCESS_METHOD,        "access_method",             SCOPE_KIND_IN_DATABASE, RAISE_ERROR,   NULL),
    PLAIN(KIND_FOREIGN_DATA_WRAPPER, "foreign_data_wrapper",      SCOPE_KIND_IN_DATABASE, RAISE_ERROR,   "FOREIGN DATA WRAPPER"),
    PLAIN(KIND_FOREIGN_SERVER,       "foreign_server",            SCOPE_KIND_IN_DATABASE, IF_NOT_EXISTS, "SERVER"),
    PLAIN(KIND_LANGUAGE,             "language",                  SCOPE_KIND_IN_DATABASE, OR_REPLACE,    "LANGUAGE"),
    PLAIN(KIND_EXTENSION,            "extension",                 SCOPE_KIND_IN_DATABASE, IF_NOT_EXISTS, NULL),
    PLAIN(KIND_REPLICATION_SLOT,     "replication_slot",          SCOPE_KIND_IN_CLUSTER,  RAISE_ERROR,   NULL),

    PLAIN(KIND_PREPARED_STATEMENT,   "prepared_statement",        SCOPE_SESSION,          RAISE_ERROR,   NULL),
    PLAIN(KIND_SAVEPOINT,            "savepoint",                 SCOPE_SESSION,          RAISE_ERROR,   NULL),
    PLAIN(KIND_CURSOR,               "cursor",                    SCOPE_SESSION,          RAISE_ERROR,   NULL),
    PLAIN(KIND_CHANNEL,              "channel",                   SCOPE_SESSION,          RAISE_ERROR,   NULL),
    PLAIN(KIND_APPLICATION_NAME,     "application_name",          SCOPE_SESSION,          RAISE_ERROR,   NULL),
    PLAIN(KIND_UNREAD,               "unread",                    SCOPE_SESSION,          RAISE_ERROR,   NULL),
    PLAIN(KIND_WITH_QUERY,           "with_query",                SCOPE_SESSION,          RAISE_ERROR,   NULL),
    PLAIN(KIND_ALIAS,                "alias",                     SCOPE_SESSION,          RAISE_ERROR,   NULL),
    PLAIN(KIND_IDENTIFIER,           "identifier",                SCOPE_SESSION,          RAISE_ERROR,   NULL),
    [KIND_NOTIFIED_CHANNEL]   = {KIND_CHANNEL, "pg_notify", SCOPE_SESSION, .refuses_long_names = true},
    [KIND_STANDBY]            = {KIND_STANDBY, "standby", SCOPE_SESSION, .refuses_long_names = true},

    [KIND_ROLE]               = {KIND_ROLE, "role", SCOPE_ROLES, RAISE_ERROR, "ROLE", .reserves_pg_prefix = true,
                                 .is_used_to_log_in = true},
    [KIND_DATABASE]           = {KIND_DATABASE, "database", SCOPE_DATABASES, RAISE_ERROR, "DATABASE", .is_used_to_log_in = true},
    [KIND_TABLESPACE]         = {KIND_TABLESPACE, "tablespace", SCOPE_KIND_IN_CLUSTER, RAISE_ERROR, "TABLESPACE",
                                 .reserves_pg_prefix = true},
};
/* clang-format on */
