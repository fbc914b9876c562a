#include "catalog/sql/parse/parser.h"

#include "catalog/sql/parse/lexer.h"
#include "catalog/sql/parse/translations.h"
#include "support/system/text.h"

enum {
    MOST_DEPTH = 20 /* of blocks that run blocks */
};

void refuse_dialect(struct lines *lines, uint32_t line, const char *dialect)
{
    lines_refuse(lines, line,
                 "this is SQL for %s, and only PostgreSQL's can be read. Convert it first, or "
                 "export the names from that "
                 "system's catalog (information_schema, or Oracle's ALL_TAB_COLUMNS) as CSV, and "
                 "audit that file with --fold",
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
    struct translator running = *translator;
    running.is_for_effect = is_named(type, "selectstmt callstmt");
    running.runs_now = running.is_for_effect || is_query(type);
    add_uses(&running, translator->statements, node);
}

/* The parser may quote a stand-in. */
static const char *explain_syntax_error(const struct translator *translator, const char *error)
{
    if (strstr(error, PLACEHOLDER) != NULL)
        return "it has a variable or a placeholder that stands for more than a name";
    const char *mark = strchr(error, STAND_IN_MARK);
    const char *cause = mark != NULL ? text("syntax error at or near \"%.80s\"",
                                            name_of_text(translator, mark).text)
                                     : error;
    return as_utf8(text("PostgreSQL %s's grammar does not take it: %s", grammar_version(), cause));
}

void translate_text(const struct translator *outer, uint32_t line, const char *sql)
{
    struct translator translator = *outer;
    translator.place.line = line;
    translator.depth += outer->prepared != NULL;
    const struct prepared prepared = prepare_statement(outer->history, translator.place, sql);
    translator.prepared = &prepared;
    if (translator.depth > MOST_DEPTH)
        lines_refuse(outer->lines, line, "blocks pass the limit of 20 within each other");
    if (prepared.fault != NULL)
        lines_refuse(outer->lines, line, "%s", prepared.fault);

    struct tree tree = parse_sql(prepared.text);
    const bool may_be_foreign =
        translator.depth == 0 && (tree.root == NULL || !outer->history->may_have_own_types);
    const char *dialect = may_be_foreign ? dialect_of_statement(sql, tree.root != NULL) : NULL;
    if (dialect != NULL)
        refuse_dialect(outer->lines, line, dialect);
    const size_t unread_parts = outer->history->unread_parts;
    if (tree.root == NULL && !cannot_make_names(sql))
        add_unread(&translator, explain_syntax_error(&translator, tree.error));
    FOR_EACH (statement, field(tree.root, "stmts"))
        translate_statement(&translator, field(statement, "stmt"));
    const bool is_block = tree.root != NULL && is_word_among(sql, solid_token_at(sql, 0),
                                                             "do"); /* has a net of its own */
    cast_net(outer->history, translator.place, sql,
             outer->history->unread_parts > unread_parts && !is_block ? UNREAD : SEEN_BY_MODEL);
    region_free(&tree.memory);
    free(prepared.text);
}

void read_statement(struct history *history, struct lines *lines, struct statement statement,
                    const char *sql)
{

    const struct translator translator = {.history = history,
                                          .lines = lines,
                                          .place = statement.place,
                                          .statements = &statement.actions};
    history->fingerprint = text_hash(sql, strlen(sql), 0);
    const size_t unread_parts = history->unread_parts;
    bool may_name_object = false;
    sql = fill_placeholders(history, sql, &may_name_object);
    translate_text(&translator, statement.place.line, sql);
    const struct token verb = solid_token_at(sql, 0);
    if (may_name_object && is_word_among(sql, verb, "drop alter do"))
        note_doubt(history, &statement.actions, "a placeholder");
    if (is_word_among(sql, verb, "update delete") && strcasestr(sql, " pg_") != NULL)
        note_doubt(history, &statement.actions, "a change to the catalogs");
    const bool may_change_rows =
        is_word_among(sql, verb, "insert update delete merge truncate copy with select call do");
    if (history->has_busy_event_trigger || (history->has_busy_trigger && may_change_rows))
        note_doubt(history, &statement.actions, "a trigger that can change names");
    history->statements_read++;
    history->statements_followed += history->unread_parts == unread_parts &&
                                    statement.actions.first != NULL &&
                                    action_is_ddl(statement.actions.first->type);
    add_statement(history, statement);
}
