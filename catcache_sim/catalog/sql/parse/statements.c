/* Takes one statement from its text to its actions, through the translation for its type. */
#include "catalog/sql/parse/parser.h"

#include "catalog/sql/parse/lexer.h"
#include "catalog/sql/parse/translations.h"
#include "support/system/text.h"

enum {
    MOST_DEPTH = 20 /* of blocks that run blocks */
};

void dialect_refuse(struct lines *lines, uint32_t line, const char *dialect)
{
    if (dialect == NULL)
        return;
    lines_refuse(lines, line,
                 "this is SQL for %s, and only PostgreSQL's can be read.\n"
                 "    Convert it first, or export that system's names as CSV and audit them with\n"
                 "    --fold. They are in information_schema, or in Oracle's ALL_TAB_COLUMNS.",
                 dialect);
}

static bool translate_from_tables(const struct translator *translator, const char *type,
                                  json_t *fields)
{
    static const struct translation *const tables[] = {table_translations, change_translations,
                                                       creation_translations, session_translations,
                                                       block_translations};
    for (size_t i = 0; i < LENGTH_OF(tables); i++) {
        for (const struct translation *known = tables[i]; known->type != NULL; known++) {
            if (strcmp(known->type, type) == 0) {
                known->translate(translator, fields);
                return true;
            }
        }
    }
    return translate_plain_creation(translator, type, fields) ||
           translate_plain_change(translator, type, fields);
}

static json_t *into_clause(json_t *select)
{
    while (field(select, "larg") != NULL)
        select = field(select, "larg");
    return field(select, "intoClause");
}

static enum execution execution_of(const char *type)
{
    if (strcmp(type, "SelectStmt") == 0 || strcmp(type, "CallStmt") == 0)
        return RUN_FOR_EFFECT;
    return node_type_is_query(type) ? RUN : STORED;
}

void translate_statement(const struct translator *translator, json_t *node)
{
    const char *type = node_type(node);
    json_t *fields = node_fields(node);
    if (translate_from_tables(translator, type, fields))
        return;
    if (into_clause(fields) != NULL) {
        translate_select_into(translator, node, into_clause(fields));
        return;
    }
    const struct translator running = executing(translator, execution_of(type));
    translate_uses(&running, translator->statements, node);
}

/* The parser may quote a stand-in. */
static const char *explain_syntax_error(const struct translator *translator, const char *error)
{
    if (strstr(error, PLACEHOLDER) != NULL)
        return "it has a variable or a placeholder that stands for more than a name";
    const char *mark = strchr(error, STAND_IN_MARK);
    if (mark != NULL)
        error = history_text(translator->history, "syntax error at or near \"%.80s\"",
                             tree_name_of_text(translator, mark).text);
    return as_utf8(history_text(translator->history, "PostgreSQL %s's grammar does not take it: %s",
                                grammar_version(), error));
}

static void refuse_if_foreign(const struct translator *translator, const char *sql, bool was_parsed)
{
    if (translator->depth > 0 || (was_parsed && translator->context->may_have_own_types))
        return;
    dialect_refuse(translator->lines, translator->place.line,
                   was_parsed ? dialect_of_parsed(sql, &translator->context->foreign_lines)
                              : dialect_of_unparsed(sql));
}

static void translate_tree(const struct translator *translator, const char *sql,
                           const struct tree *tree)
{
    const size_t unread_before = translator->history->unread_parts;
    if (tree->root != NULL) {
        FOR_EACH (statement, field(tree->root, "stmts"))
            translate_statement(translator, field(statement, "stmt"));
    } else if (sql_cannot_make_names(sql)) {
        doubt_unparsed(translator, sql);
    } else {
        translator_add_unread(translator, explain_syntax_error(translator, tree->error));
    }
    /* The body of a block has been searched by itself. */
    const bool is_block =
        tree->root != NULL && token_is_among(sql, token_after_space(sql, 0), "do");
    const bool is_unread = translator->history->unread_parts > unread_before && !is_block;
    identifiers_collect(translator->context, translator->place, sql,
                        is_unread ? IN_UNREAD_SQL : IN_FOLLOWED_SQL);
}

void translate_text(const struct translator *outer, uint32_t line, const char *sql)
{
    struct translator translator = *outer;
    translator.place.line = line;
    if (outer->prepared != NULL)
        translator.depth++;
    const struct prepared prepared = prepare_statement(outer->history, translator.place, sql);
    translator.prepared = &prepared;
    if (translator.depth > MOST_DEPTH)
        lines_refuse(outer->lines, line, "blocks pass the limit of 20 within each other");
    if (prepared.fault != NULL)
        lines_refuse(outer->lines, line, "%s", prepared.fault);

    struct tree tree = grammar_parse_sql(prepared.text);
    refuse_if_foreign(&translator, sql, tree.root != NULL);
    translate_tree(&translator, sql, &tree);
    tool_table_follow(&outer->context->tool_table, sql);
    region_free(&tree.memory);
    free(prepared.text);
}

void translate_into_history(struct parse_context *context, struct lines *lines,
                            struct statement statement, const char *sql)
{
    struct history *history = &context->history;
    const struct translator translator = {.context = context,
                                          .history = history,
                                          .lines = lines,
                                          .place = statement.place,
                                          .statements = &statement.actions};
    history->fingerprint = text_hash(sql, strlen(sql), 0);
    const size_t unread_before = history->unread_parts;
    bool may_name_object = false;
    sql = placeholders_fill(context, sql, &may_name_object);
    translate_text(&translator, statement.place.line, sql);
    doubt_whole_statement(&translator, may_name_object);

    const struct action *first = statement.actions.first;
    history->statements_read++;
    if (history->unread_parts == unread_before && first != NULL && action_is_ddl(first->type))
        history->statements_followed++;
    history_add_statement(history, statement);
}
