/* Transactions, the search path, and the names that last no longer than a session. */
#include "catalog/sql/parse/translations.h"

static const struct {
    const char *kind;
    enum action_type type;
} transaction_actions[] = {
    {"TRANS_STMT_BEGIN", ACTION_BEGIN},       {"TRANS_STMT_START", ACTION_BEGIN},
    {"TRANS_STMT_COMMIT", ACTION_COMMIT},     {"TRANS_STMT_PREPARE", ACTION_COMMIT},
    {"TRANS_STMT_ROLLBACK", ACTION_ROLLBACK}, {"TRANS_STMT_SAVEPOINT", ACTION_SAVEPOINT},
    {"TRANS_STMT_RELEASE", ACTION_RELEASE},   {"TRANS_STMT_ROLLBACK_TO", ACTION_ROLLBACK_TO},
};

static void transaction(const struct translator *translator, json_t *fields)
{
    if (tree_field_is(fields, "kind", "TRANS_STMT_ROLLBACK_PREPARED"))
        translator_add_unread(translator, "a prepared transaction is taken to have committed");
    if (translator->depth > 0)
        return;
    for (size_t i = 0; i < LENGTH_OF(transaction_actions); i++) {
        if (!tree_field_is(fields, "kind", transaction_actions[i].kind))
            continue;
        struct action *action = add_to_statement(translator, transaction_actions[i].type);
        if (field(fields, "savepoint_name") != NULL)
            action->savepoint = tree_name(translator, field(fields, "savepoint_name"));
    }
    if (flag(fields, "chain"))
        add_to_statement(translator, ACTION_BEGIN);
}

static void add_search_path(const struct translator *translator, struct names schemas,
                            bool is_local)
{
    struct action *action = add_to_statement(translator, ACTION_SET_SEARCH_PATH);
    action->set_search_path = (struct set_search_path){schemas, is_local};
}

static void reset_search_path(const struct translator *translator, bool is_local)
{
    struct names schemas = {0};
    history_add_name(translator->history, &schemas, tree_name_of_text(translator, "$user"));
    history_add_name(translator->history, &schemas, tree_name_of_text(translator, "public"));
    add_search_path(translator, schemas, is_local);
}

static bool sets_search_path(json_t *fields)
{
    return is_named(tree_string(field(fields, "name")), "search_path");
}

static void set(const struct translator *translator, json_t *fields)
{
    const bool is_local = flag(fields, "is_local");
    if (sets_search_path(fields) && tree_field_is(fields, "kind", "VAR_SET_VALUE")) {
        add_search_path(translator, tree_names(translator, field(fields, "args")), is_local);
    } else if (tree_field_is(fields, "kind", "VAR_RESET_ALL") ||
               (sets_search_path(fields) && !tree_field_is(fields, "kind", "VAR_SET_CURRENT"))) {
        reset_search_path(translator, is_local);
    } else if (tree_field_is(fields, "name", "role") ||
               tree_field_is(fields, "name", "session_authorization")) {
        add_to_statement(translator, ACTION_SET_ROLE)->role =
            tree_name(translator, json_array_get(field(fields, "args"), 0));
    }
}

/* For the later sessions of a database or a role, or of all. */
static void set_default(const struct translator *translator, json_t *fields)
{
    json_t *setting = field(fields, "setstmt");
    if (sets_search_path(setting))
        add_to_statement(translator, ACTION_SET_DEFAULT_SEARCH_PATH)->set_search_path.schemas =
            tree_names(translator, field(setting, "args"));
    translate_uses(translator, translator->statements, fields);
}

static void discard_all(const struct translator *translator, enum object_kind kind)
{
    add_to_statement(translator, ACTION_DISCARD)->discarded = kind;
}

static void discard(const struct translator *translator, json_t *fields)
{
    const bool is_all = tree_field_is(fields, "target", "DISCARD_ALL");
    if (is_all || tree_field_is(fields, "target", "DISCARD_TEMP"))
        add_to_statement(translator, ACTION_DISCARD_TEMPORARY);
    if (is_all) {
        discard_all(translator, KIND_PREPARED_STATEMENT);
        discard_all(translator, KIND_CURSOR);
        reset_search_path(translator, false);
    }
}

static void prepare(const struct translator *translator, json_t *fields)
{
    translate_query(translator, translator->statements, field(fields, "query"));
    translator_add_create(translator, KIND_PREPARED_STATEMENT,
                          tree_path(translator, field(fields, "name"), 0));
}

static void declare_cursor(const struct translator *translator, json_t *fields)
{
    enum {
        WITH_HOLD = 0x20
    };
    translate_query(translator, translator->statements, field(fields, "query"));
    struct create_object *cursor = translator_add_create(
        translator, KIND_CURSOR, tree_path(translator, field(fields, "portalname"), 0));
    cursor->ends_at_commit = (json_integer_value(field(fields, "options")) & WITH_HOLD) == 0;
}

static void explain(const struct translator *translator, json_t *fields)
{
    FOR_EACH (option, field(fields, "options"))
        if (tree_field_is(node_fields(option), "defname", "analyze"))
            translate_statement(translator, field(fields, "query"));
}

const struct translation session_translations[] = {
    {"TransactionStmt", transaction},
    {"VariableSetStmt", set},
    {"AlterDatabaseSetStmt", set_default},
    {"AlterRoleSetStmt", set_default},
    {"AlterSystemStmt", set_default},
    {"DiscardStmt", discard},
    {"PrepareStmt", prepare},
    {"DeclareCursorStmt", declare_cursor},
    {"ExplainStmt", explain},
    {NULL, NULL},
};
