/* The errors to do with names, under the names and codes that the server gives them. */
#include "catalog/sql/apply/names.h"

const struct condition error_dependent_objects = {"dependent_objects_still_exist", "2BP01"};
const struct condition error_wrong_object_type = {"wrong_object_type", "42809"};
const struct condition error_invalid_definition = {"invalid_table_definition", "42P16"};
const struct condition error_invalid_name = {"invalid_name", "42602"};
const struct condition error_transaction_state = {"invalid_transaction_state", "25000"};

static const struct conditions {
    enum object_kind kind;
    struct condition duplicate, undefined;
} conditions[] = {
    {KIND_TABLE, {"duplicate_table", "42P07"}, {"undefined_table", "42P01"}},
    {KIND_COLUMN, {"duplicate_column", "42701"}, {"undefined_column", "42703"}},
    {KIND_FUNCTION, {"duplicate_function", "42723"}, {"undefined_function", "42883"}},
    {KIND_SCHEMA, {"duplicate_schema", "42P06"}, {"invalid_schema_name", "3F000"}},
    {KIND_DATABASE, {"duplicate_database", "42P04"}, {"invalid_catalog_name", "3D000"}},
    {KIND_PREPARED_STATEMENT,
     {"duplicate_prepared_statement", "42P05"},
     {"invalid_sql_statement_name", "26000"}},
    {KIND_CURSOR, {"duplicate_cursor", "42P03"}, {"invalid_cursor_name", "34000"}},
    {KIND_NONE, {"duplicate_object", "42710"}, {"undefined_object", "42704"}},
};

static const struct conditions *conditions_for(enum object_kind kind)
{
    const bool is_relation =
        kinds[kind].scope == SCOPE_SCHEMA && (kinds[kind].indexes & IN_PG_CLASS) != 0;
    const struct conditions *found = conditions;
    while (found->kind != KIND_NONE && found->kind != (is_relation ? KIND_TABLE : kinds[kind].base))
        found++;
    return found;
}

const struct condition *error_duplicate(enum object_kind kind)
{
    return &conditions_for(kind)->duplicate;
}

const struct condition *error_undefined(enum object_kind kind)
{
    return &conditions_for(kind)->undefined;
}

void error_raise(struct server *server, const struct condition *condition)
{
    if (server->statement.error == NULL)
        server->statement.error = condition;
}
