/*
 * DO blocks. Their statements are applied, but nothing is evaluated. A condition that asks the
 * catalogs is taken for a guard, as IF NOT EXISTS is, and one that asks whether a migration is yet
 * to run is true until that one is noted as run. Under any other, or in a loop, a statement that
 * makes names is applied once and also reported as unread.
 */
#include "catalog/sql/parse/lexer.h"
#include "catalog/sql/parse/parser.h"
#include "catalog/sql/parse/translations.h"

#include "support/system/text.h"

#include <fnmatch.h>

/* Where in a block a statement stands. */
struct position {
    struct translator translator;
    const char *doubt; /* why the statements here may not run exactly once; or NULL */
};

static const char *sql_in(json_t *fields, const char *name)
{
    const char *sql = tree_string(field(node_fields(field(fields, name)), "query"));
    return sql != NULL ? sql : "";
}

/* Among this action and those after it. What stands under a choice has been judged by itself. */
static bool changes_names(const struct action *action)
{
    for (; action != NULL; action = action->next) {
        if (action->type == ACTION_ALTER && changes_names(action->alter.parts.first))
            return true;
        if (action->type == ACTION_BLOCK && changes_names(action->block.statements.first))
            return true;
        if (action_changes_names(action->type))
            return true;
    }
    return false;
}

static void add_sql(const struct position *position, const char *sql)
{
    const struct translator *translator = &position->translator;
    const struct action *last = translator->statements->last;
    translate_text(translator, translator->place.line, sql);
    if (position->doubt != NULL &&
        changes_names(last != NULL ? last->next : translator->statements->first))
        translator_add_unread(translator, position->doubt);
}

/* The text of the first string in the expression, and whether that is all of it. */
static const char *first_string(struct history *history, const char *sql, bool *is_whole)
{
    struct token token = token_after_space(sql, 0);
    *is_whole = is_string(token) && token_after_space(sql, token.end).type == TOKEN_END;
    if (token_is_among(sql, token, "format concat"))
        token = token_after_space(sql, token_after_space(sql, token.end).end);
    if (!is_string(token))
        return NULL;
    struct tree tree = grammar_parse_sql(
        history_text(history, "select %.*s", (int)(token.end - token.start), sql + token.start));
    json_t *select = node_fields(field(json_array_get(field(tree.root, "stmts"), 0), "stmt"));
    const char *value =
        tree_string(field(node_fields(json_array_get(field(select, "targetList"), 0)), "val"));
    value = value != NULL ? history_keep_text(history, value) : NULL;
    region_free(&tree.memory);
    return value;
}

static void add_dynamic_sql(const struct position *position, const char *expression)
{
    bool is_whole;
    const char *start = first_string(position->translator.history, expression, &is_whole);
    if (start != NULL && is_whole) {
        add_sql(position, start);
        return;
    }
    const bool sets_owner = start != NULL &&
                            fnmatch("*alter * owner to *", start, FNM_CASEFOLD) == 0 &&
                            strchr(start, ';') == NULL;
    if (start == NULL || !(sql_cannot_make_names(start) || sets_owner) ||
        functions_calls_may_change_names(&position->translator.context->functions, start))
        translator_add_unread(&position->translator, "it runs SQL that is put together as it runs");
}

static void add_statements(const struct position *outer, json_t *statements);

static struct position within(const struct position *outer, struct actions *statements)
{
    struct position inner = *outer;
    inner.translator.statements = statements;
    return inner;
}

static struct position new_branch(const struct position *outer, struct choice *choice)
{
    struct action *branch =
        history_add_action(outer->translator.history, &choice->branches, ACTION_BLOCK);
    return within(outer, &branch->block.statements);
}

static struct choice *new_choice(const struct position *position)
{
    return &add_to_statement(&position->translator, ACTION_CHOICE)->choice;
}

static void add_handler(const struct position *outer, struct code_block *block, json_t *fields)
{
    const struct translator *translator = &outer->translator;
    struct handler *handler =
        &history_add_action(translator->history, &block->handlers, ACTION_HANDLER)->handler;
    FOR_EACH (condition, field(fields, "conditions"))
        history_add_name(translator->history, &handler->conditions,
                         tree_name(translator, field(node_fields(condition), "condname")));
    const struct position inner = within(outer, &handler->statements);
    add_statements(&inner, field(fields, "action"));
}

static void add_block(const struct position *outer, json_t *fields)
{
    struct code_block *block = &add_to_statement(&outer->translator, ACTION_BLOCK)->block;
    const struct position inner = within(outer, &block->statements);
    add_statements(&inner, field(fields, "body"));
    FOR_EACH (handler, field(node_fields(field(fields, "exceptions")), "exc_list"))
        add_handler(outer, block, node_fields(handler));
}

static bool asks_catalogs(const char *condition)
{
    for (struct token token = token_after_space(condition, 0); token.type != TOKEN_END;
         token = token_after_space(condition, token.end)) {
        const char *word = condition + token.start + (token.type == TOKEN_QUOTED_NAME);
        if (strncasecmp(word, "pg_", strlen("pg_")) == 0 ||
            strncasecmp(word, "to_reg", strlen("to_reg")) == 0 ||
            strncasecmp(word, "information_schema", strlen("information_schema")) == 0)
            return true;
    }
    return false;
}

static void add_branch(const struct position *outer, struct choice *choice, json_t *statements)
{
    if (statements == NULL)
        return;
    const struct position branch = new_branch(outer, choice);
    add_statements(&branch, statements);
}

/* IF and CASE have the same fields, under different names. */
static void add_choice(const struct position *outer, json_t *fields)
{
    struct position position = *outer;
    const char *condition = sql_in(fields, "cond");
    if (tool_table_guard_holds(&outer->translator.context->tool_table, condition) &&
        !asks_catalogs(condition)) {
        add_statements(outer, field(fields, "then_body"));
        return;
    }
    if (!asks_catalogs(condition))
        position.doubt = "whether it runs depends on a condition; it was applied";
    struct choice *choice = new_choice(&position);
    if (position.doubt == NULL)
        choice->guard = tree_name_of_text(&position.translator, condition).text;
    add_branch(&position, choice, field(fields, "then_body"));
    FOR_EACH (branch, either_field(fields, "elsif_list", "case_when_list"))
        add_branch(&position, choice, field(node_fields(branch), "stmts"));
    add_branch(&position, choice, either_field(fields, "else_body", "else_stmts"));
}

static void add_loop(const struct position *outer, json_t *body)
{
    struct position position = *outer;
    position.doubt = "it stands in a loop, and was applied once";
    add_branch(&position, new_choice(&position), body);
}

static void add_block_statement(const struct position *outer, json_t *node)
{
    json_t *fields = node_fields(node);
    const char *type = node_type(node);
    struct position position = *outer;
    position.translator.place.line = outer->translator.prepared->body_line +
                                     (uint32_t)json_integer_value(field(fields, "lineno")) - 1;
    if (strcmp(type, "PLpgSQL_stmt_execsql") == 0)
        add_sql(&position, sql_in(fields, "sqlstmt"));
    else if (strcmp(type, "PLpgSQL_stmt_call") == 0 || strcmp(type, "PLpgSQL_stmt_perform") == 0)
        add_sql(&position, sql_in(fields, "expr"));
    else if (strcmp(type, "PLpgSQL_stmt_dynexecute") == 0)
        add_dynamic_sql(&position, sql_in(fields, "query"));
    else if (strcmp(type, "PLpgSQL_stmt_block") == 0)
        add_block(&position, fields);
    else if (strcmp(type, "PLpgSQL_stmt_if") == 0 || strcmp(type, "PLpgSQL_stmt_case") == 0)
        add_choice(&position, fields);
    else if (field(fields, "body") != NULL)
        add_loop(&position, field(fields, "body"));
    else if (strcmp(type, "PLpgSQL_stmt_rollback") == 0)
        translator_add_unread(&position.translator, "it rolls back within a block");
    else if (functions_calls_may_change_names(&position.translator.context->functions,
                                              sql_in(fields, "expr")))
        translator_add_unread(&position.translator,
                              "it calls a function that can make or change names");
}

static bool may_leave(json_t *tree)
{
    if (field(field(tree, "PLpgSQL_stmt_return"), "lineno") != NULL ||
        field(tree, "PLpgSQL_stmt_exit") != NULL)
        return true;
    for (size_t i = 0; i < json_array_size(tree); i++)
        if (may_leave(json_array_get(tree, i)))
            return true;
    const char *key;
    json_t *value;
    json_object_foreach (tree, key, value) {
        if (may_leave(value))
            return true;
    }
    return false;
}

/* What follows a RETURN or an EXIT may not run, and so becomes a branch. */
static void add_statements(const struct position *outer, json_t *statements)
{
    struct position position = *outer;
    bool may_have_left = false;
    FOR_EACH (statement, statements) {
        add_block_statement(&position, statement);
        if (!may_have_left && may_leave(statement)) {
            may_have_left = true;
            position = new_branch(outer, new_choice(outer));
        }
    }
}

static void do_block(const struct translator *translator, json_t *fields)
{
    const char *language = tree_string(tree_option(field(fields, "args"), "language"));
    const char *body = tree_string(tree_option(field(fields, "args"), "as"));
    const bool is_plpgsql =
        body != NULL && (language == NULL || strcasecmp(language, "plpgsql") == 0);
    const size_t unread_parts = translator->history->unread_parts;
    struct tree tree =
        is_plpgsql ? grammar_parse_plpgsql(translator->prepared->text) : (struct tree){0};
    if (!is_plpgsql)
        translator_add_unread(translator, "it is a block in another language than PL/pgSQL");
    else if (json_array_size(tree.root) == 1)
        add_block_statement(&(struct position){.translator = *translator},
                            field(node_fields(json_array_get(tree.root, 0)), "action"));
    else if (functions_body_may_change_names(&translator->context->functions, body))
        translator_add_unread(translator,
                              history_text(translator->history, "its block could not be parsed: %s",
                                           as_utf8(tree.error)));
    region_free(&tree.memory);
    doubt_row_change(translator); /* its expressions and its dynamic SQL are not parsed */
    identifiers_collect(translator->context,
                        (struct place){translator->place.file, translator->prepared->body_line},
                        body != NULL ? body : "",
                        translator->history->unread_parts > unread_parts ? IN_UNREAD_SQL
                                                                         : IN_FOLLOWED_SQL);
}

const struct translation block_translations[] = {{"DoStmt", do_block}, {NULL, NULL}};
