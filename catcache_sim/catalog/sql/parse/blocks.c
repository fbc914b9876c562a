/*
 * DO blocks. Their statements are applied, but nothing is evaluated. A condition that asks the
 * catalogs is taken for a guard, as IF NOT EXISTS is. Under any other, or in a loop, a statement
 * that makes names is applied once and also reported as unread.
 */
#include "catalog/sql/parse/lexer.h"
#include "catalog/sql/parse/parser.h"
#include "catalog/sql/parse/translations.h"

#include "support/system/text.h"

#include <fnmatch.h>

struct block {
    struct translator translator;
    const char *doubt; /* why the statements here may not run exactly once; or NULL */
};

static const char *sql_in(json_t *fields, const char *name)
{
    const char *sql = string_of(field(node_fields(field(fields, name)), "query"));
    return sql != NULL ? sql : "";
}

static bool changes_names(const struct action *action)
{
    for (; action != NULL; action = action->next) {
        const bool only_holds = action->type == ACTION_ALTER || action->type == ACTION_BLOCK;
        if (only_holds ? changes_names(action->children)
                       : action->type < ACTION_QUERY && action->type != ACTION_USE &&
                             action->type != ACTION_SET_TYPE)
            return true;
    }
    return false;
}

static void add_sql(const struct block *block, const char *sql)
{
    const struct translator *translator = &block->translator;
    const struct action *last = translator->top->last_child;
    translate_text(translator, translator->place.line, sql);
    if (block->doubt != NULL &&
        changes_names(last != NULL ? last->next : translator->top->children))
        add_unread(translator, block->doubt);
}

/* The text of the first string in the expression, and whether that is all of it. */
static const char *first_string(const char *sql, bool *is_whole)
{
    struct token token = solid_token_at(sql, 0);
    *is_whole = is_string(token) && solid_token_at(sql, token.end).type == TOKEN_END;
    if (is_word_among(sql, token, "format concat"))
        token = solid_token_at(sql, solid_token_at(sql, token.end).end);
    if (!is_string(token))
        return NULL;
    struct tree tree =
        parse_sql(text("select %.*s", (int)(token.end - token.start), sql + token.start));
    json_t *select = node_fields(field(json_array_get(field(tree.root, "stmts"), 0), "stmt"));
    const char *value =
        string_of(field(node_fields(json_array_get(field(select, "targetList"), 0)), "val"));
    value = value != NULL ? text("%s", value) : NULL;
    region_free(&tree.memory);
    return value;
}

static void add_dynamic_sql(const struct block *block, const char *expression)
{
    bool is_whole;
    const char *start = first_string(expression, &is_whole);
    if (start != NULL && is_whole) {
        add_sql(block, start);
        return;
    }
    const bool sets_owner = start != NULL &&
                            fnmatch("*alter * owner to *", start, FNM_CASEFOLD) == 0 &&
                            strchr(start, ';') == NULL;
    if (start == NULL || !(cannot_make_names(start) || sets_owner) ||
        calls_maker_of_names(block->translator.history, start))
        add_unread(&block->translator, "it runs SQL that is put together as it runs");
}

static void add_statements(const struct block *outer, json_t *statements);

static struct block inner_block(const struct block *outer, struct action *parent,
                                enum action_type type)
{
    struct block inner = *outer;
    inner.translator.top = add_action(outer->translator.history, parent, type);
    return inner;
}

static void add_block(const struct block *outer, json_t *fields)
{
    const struct block inner = inner_block(outer, outer->translator.top, ACTION_BLOCK);
    add_statements(&inner, field(fields, "body"));
    FOR_EACH (item, field(node_fields(field(fields, "exceptions")), "exc_list")) {
        const struct block handler = inner_block(outer, inner.translator.top, ACTION_HANDLER);
        FOR_EACH (condition, field(node_fields(item), "conditions"))
            add_name(outer->translator.history, &handler.translator.top->columns,
                     name_from(&outer->translator, field(node_fields(condition), "condname")));
        add_statements(&handler, field(node_fields(item), "action"));
    }
}

static bool asks_catalogs(const char *condition)
{
    for (struct token token = solid_token_at(condition, 0); token.type != TOKEN_END;
         token = solid_token_at(condition, token.end)) {
        const char *word = condition + token.start + (token.type == TOKEN_QUOTED_NAME);
        if (strncasecmp(word, "pg_", strlen("pg_")) == 0 ||
            strncasecmp(word, "to_reg", strlen("to_reg")) == 0 ||
            strncasecmp(word, "information_schema", strlen("information_schema")) == 0)
            return true;
    }
    return false;
}

static void add_branch(const struct block *outer, struct action *choice, json_t *statements)
{
    if (statements != NULL) {
        const struct block branch = inner_block(outer, choice, ACTION_BLOCK);
        add_statements(&branch, statements);
    }
}

static void add_choice(const struct block *outer, json_t *fields)
{
    struct block block = *outer;
    const bool is_guard = asks_catalogs(sql_in(fields, "cond"));
    if (!is_guard)
        block.doubt = "whether it runs depends on a condition; it was applied";
    struct action *choice =
        add_action(block.translator.history, block.translator.top, ACTION_CHOICE);
    choice->note = is_guard && block.doubt == NULL
                       ? name_of_text(&block.translator, sql_in(fields, "cond")).text
                       : NULL;
    add_branch(&block, choice, field(fields, "then_body"));
    FOR_EACH (branch,
              field(fields, field(fields, "elsif_list") != NULL ? "elsif_list" : "case_when_list"))
        add_branch(&block, choice, field(node_fields(branch), "stmts"));
    add_branch(&block, choice,
               field(fields, field(fields, "else_body") != NULL ? "else_body" : "else_stmts"));
}

static void add_loop(const struct block *outer, json_t *body)
{
    struct block block = *outer;
    block.doubt = "it stands in a loop, and was applied once";
    add_branch(&block, add_action(block.translator.history, block.translator.top, ACTION_CHOICE),
               body);
}

static void add_block_statement(const struct block *outer, json_t *node)
{
    json_t *fields = node_fields(node);
    const char *type = node_type(node);
    struct block block = *outer;
    block.translator.place.line = outer->translator.prepared->body_line +
                                  (uint32_t)json_integer_value(field(fields, "lineno")) - 1;
    if (strcmp(type, "PLpgSQL_stmt_execsql") == 0)
        add_sql(&block, sql_in(fields, "sqlstmt"));
    else if (strcmp(type, "PLpgSQL_stmt_call") == 0 || strcmp(type, "PLpgSQL_stmt_perform") == 0)
        add_sql(&block, sql_in(fields, "expr"));
    else if (strcmp(type, "PLpgSQL_stmt_dynexecute") == 0)
        add_dynamic_sql(&block, sql_in(fields, "query"));
    else if (strcmp(type, "PLpgSQL_stmt_block") == 0)
        add_block(&block, fields);
    else if (strcmp(type, "PLpgSQL_stmt_if") == 0 || strcmp(type, "PLpgSQL_stmt_case") == 0)
        add_choice(&block, fields);
    else if (field(fields, "body") != NULL)
        add_loop(&block, field(fields, "body"));
    else if (strcmp(type, "PLpgSQL_stmt_rollback") == 0)
        add_unread(&block.translator, "it rolls back within a block");
    else if (calls_maker_of_names(block.translator.history, sql_in(fields, "expr")))
        add_unread(&block.translator, "it calls a function that can make or change names");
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

/* What follows a RETURN or an EXIT may not run. */
static void add_statements(const struct block *outer, json_t *statements)
{
    struct block block = *outer;
    FOR_EACH (statement, statements) {
        add_block_statement(&block, statement);
        if (block.translator.top == outer->translator.top && may_leave(statement))
            block = inner_block(
                outer, add_action(outer->translator.history, outer->translator.top, ACTION_CHOICE),
                ACTION_BLOCK);
    }
}

static void do_block(const struct translator *translator, json_t *fields)
{
    const char *language = string_of(option_named(field(fields, "args"), "language"));
    const char *body = string_of(option_named(field(fields, "args"), "as"));
    const bool is_plpgsql =
        body != NULL && (language == NULL || strcasecmp(language, "plpgsql") == 0);
    const size_t unread_parts = translator->history->unread_parts;
    struct tree tree = is_plpgsql ? parse_plpgsql(translator->prepared->text) : (struct tree){0};
    if (!is_plpgsql)
        add_unread(translator, "it is a block in another language than PL/pgSQL");
    else if (json_array_size(tree.root) == 1)
        add_block_statement(&(struct block){.translator = *translator},
                            field(node_fields(json_array_get(tree.root, 0)), "action"));
    else if (may_make_names(translator->history, body))
        add_unread(translator, text("its block could not be parsed: %s", as_utf8(tree.error)));
    region_free(&tree.memory);
    cast_net(translator->history,
             (struct place){translator->place.file, translator->prepared->body_line},
             body != NULL ? body : "",
             translator->history->unread_parts > unread_parts ? UNREAD : SEEN_BY_MODEL);
}

const struct translation block_translations[] = {{"DoStmt", do_block}, {NULL, NULL}};
