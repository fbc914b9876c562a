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
    if (field_is(fields, "kind", "TRANS_STMT_ROLLBACK_PREPARED"))
        add_unread(translator, "a prepared transaction is taken to have committed");
    for (size_t i = 0; i < LENGTH_OF(transaction_actions) && translator->depth == 0; i++)
        if (field_is(fields, "kind", transaction_actions[i].kind))
            add_named(translator, translator->top, transaction_actions[i].type, KIND_SAVEPOINT,
                      path_from(translator, field(fields, "savepoint_name"), 0));
    if (flag(fields, "chain") && translator->depth == 0)
        add_action(translator->history, translator->top, ACTION_BEGIN);
}

static void reset_search_path(const struct translator *translator, bool is_local)
{
    struct action *set = add_action(translator->history, translator->top, ACTION_SET_SEARCH_PATH);
    add_name(translator->history, &set->columns, name_of_text(translator, "public"));
    set->is_set_local = is_local;
}

static void set(const struct translator *translator, json_t *fields)
{
    const char *name = string_of(field(fields, "name"));
    const bool is_search_path = name != NULL && strcasecmp(name, "search_path") == 0;
    if (is_search_path && field_is(fields, "kind", "VAR_SET_VALUE")) {
        struct action *action =
            add_action(translator->history, translator->top, ACTION_SET_SEARCH_PATH);
        action->columns = names_from(translator, field(fields, "args"));
        action->is_set_local = flag(fields, "is_local");
    } else if (field_is(fields, "kind", "VAR_RESET_ALL") ||
               (is_search_path && !field_is(fields, "kind", "VAR_SET_CURRENT"))) {
        reset_search_path(translator, flag(fields, "is_local"));
    } else if (field_is(fields, "name", "role") ||
               field_is(fields, "name", "session_authorization")) {
        const struct name role = name_from(translator, json_array_get(field(fields, "args"), 0));
        if (role.text != NULL)
            add_named(translator, translator->top, ACTION_DOUBT_PATH, KIND_SCHEMA, bare(role));
    }
}

/* For the later sessions of a database or a role, or of all. */
static void set_default(const struct translator *translator, json_t *fields)
{
    const char *name = string_of(field(field(fields, "setstmt"), "name"));
    if (name != NULL && strcasecmp(name, "search_path") == 0)
        add_action(translator->history, translator->top, ACTION_DOUBT_PATH);
    add_uses(translator, translator->top, fields);
}

static struct action *add_own(const struct translator *translator, struct action *parent,
                              enum action_type type, enum object_kind kind, json_t *name)
{
    return add_named(translator, parent, type, kind, path_from(translator, name, 0));
}

static void end_all(const struct translator *translator, enum object_kind kind)
{
    add_own(translator, translator->top, ACTION_DROP_ALL, kind, NULL);
}

static void discard(const struct translator *translator, json_t *fields)
{
    const bool is_all = field_is(fields, "target", "DISCARD_ALL");
    if (is_all || field_is(fields, "target", "DISCARD_TEMP"))
        end_all(translator, KIND_TABLE);
    if (is_all) {
        end_all(translator, KIND_PREPARED_STATEMENT);
        end_all(translator, KIND_CURSOR);
        reset_search_path(translator, false);
    }
}

static void prepare(const struct translator *translator, json_t *fields)
{
    add_query(translator, translator->top, field(fields, "query"));
    add_own(translator, translator->top, ACTION_CREATE, KIND_PREPARED_STATEMENT,
            field(fields, "name"));
}

static void declare(const struct translator *translator, json_t *fields)
{
    enum {
        WITH_HOLD = 0x20
    };
    add_query(translator, translator->top, field(fields, "query"));
    add_own(translator, translator->top, ACTION_CREATE, KIND_CURSOR, field(fields, "portalname"))
        ->ends_at_commit = (json_integer_value(field(fields, "options")) & WITH_HOLD) == 0;
}

static void explain(const struct translator *translator, json_t *fields)
{
    FOR_EACH (option, field(fields, "options"))
        if (field_is(node_fields(option), "defname", "analyze"))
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
    {"DeclareCursorStmt", declare},
    {"ExplainStmt", explain},
    {NULL, NULL},
};
