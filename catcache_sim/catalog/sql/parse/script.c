#include "catalog/sql/parse/script.h"

#include "catalog/sql/migrations/migrations.h"
#include "catalog/sql/parse/lexer.h"
#include "catalog/sql/parse/parser.h"
#include "catalog/sql/parse/script_state.h"

static bool has_begun(const struct script *script)
{
    return script->statement.place.line != 0;
}

static struct statement statement_at(const struct script *script, uint32_t line)
{
    return (struct statement){.place = {script->statement.place.file, line}};
}

static void follow_setting(struct script *script, const char *sql)
{
    if (token_is_among(sql, token_at(sql, 0), "set reset") &&
        strcasestr(sql, "standard_conforming_strings") != NULL)
        script->escapes_in_strings =
            strcasestr(sql, "off") != NULL || strcasestr(sql, "false") != NULL;
}

/* With `runs_result`, the strings that it selects are SQL too. */
void script_finish_statement(struct script *script, size_t end, bool runs_result)
{
    if (has_begun(script)) {
        const char kept = script->text[end];
        script->text[end] = '\0';
        const char *sql = script->text + script->start;
        translate_into_history(script->context, script->lines, script->statement, sql);
        if (runs_result)
            identifiers_collect(script->context, script->statement.place, sql, IN_UNREAD_SQL);
        follow_setting(script, sql);
        script->text[end] = kept;
    }
    script->is_in_data |= script->state.copies_from_script;
    script->statement.place.line = 0;
    script->state = (struct statement_state){0};
}

/* As in psql, a semicolon ends nothing between the BEGIN ATOMIC of a routine and its END. */
static void follow_word(struct statement_state *state, const char *text, struct token word)
{
    enum {
        WORDS_UP_TO_KIND = 4 /* CREATE OR REPLACE FUNCTION */
    };
    state->words++;
    if (state->words == 1)
        state->is_copy = token_is_among(text, word, "copy");
    else if (state->words <= WORDS_UP_TO_KIND)
        state->is_routine |= token_is_among(text, word, "function procedure");
    if (state->brackets > 0)
        return;
    if (state->is_copy && token_is_among(text, word, "stdin"))
        state->copies_from_script = true;
    const char *opener = state->blocks > 0 ? "case" : "atomic";
    if (state->is_routine && token_is_among(text, word, opener))
        state->blocks++;
    else if (state->blocks > 0 && token_is_among(text, word, "end"))
        state->blocks--;
}

void script_add_connection(struct script *script, uint32_t line, const char *database)
{
    struct statement statement = statement_at(script, line);
    struct connect *connect =
        &history_add_action(&script->context->history, &statement.actions, ACTION_CONNECT)->connect;
    connect->may_be_same_session = database == NULL && !script->resets_session;
    if (database != NULL)
        connect->database =
            (struct name){history_keep_text(&script->context->history, database), line};
    history_add_statement(&script->context->history, statement);
}

void script_add_unread(struct script *script, uint32_t line, const char *reason)
{
    struct statement statement = statement_at(script, line);
    history_add_unread(&script->context->history, &statement.actions, statement.place, reason);
    history_add_statement(&script->context->history, statement);
}

void script_add_doubt(struct script *script, uint32_t line, const char *reason)
{
    struct statement statement = statement_at(script, line);
    history_add_doubt(&script->context->history, &statement.actions, reason);
    history_add_statement(&script->context->history, statement);
}

static void follow_token(struct script *script, uint32_t line)
{
    const struct token token = script->token;
    if (is_symbol(script->text, token, '\\')) {
        psql_follow_command(script, line);
        return;
    }
    if (is_symbol(script->text, token, ';') && script->state.brackets + script->state.blocks == 0) {
        script_finish_statement(script, token.start, false);
        return;
    }
    if (!has_begun(script)) {
        script->statement.place.line = line;
        script->start = token.start;
    }
    if (token.type == TOKEN_WORD)
        follow_word(&script->state, script->text, token);
    else if (is_symbol(script->text, token, '('))
        script->state.brackets++;
    else if (is_symbol(script->text, token, ')') && script->state.brackets > 0)
        script->state.brackets--;
}

/* How much of the text belongs to no unfinished statement or comment. */
static size_t finished_bytes(const struct script *script)
{
    if (has_begun(script))
        return script->start;
    return script->token.is_open ? script->token.start : script->length;
}

static void drop_finished_text(struct script *script)
{
    const size_t finished = finished_bytes(script);
    if (finished > 0)
        memmove(script->text, script->text + finished, script->length - finished);
    script->length -= finished;
    script->start = 0;
    if (script->token.is_open)
        script->token.start -= finished;
    script->token.end = script->length;
}

/* Within a string, a byte-order mark at the start of a line is a part of the value. */
static void append_line(struct script *script, const struct line *line)
{
    const size_t marks = script->token.is_open ? line->mark_bytes : 0;
    script->text =
        grow_array(script->text, &script->capacity, script->length + marks + line->length + 2, 1);
    char *end = mempcpy(script->text + script->length, line->text - marks, marks + line->length);
    memcpy(end, "\n", sizeof "\n");
    script->length += marks + line->length + 1;
}

/* With the setting off, a plain string is read as E'' is. Its \' then becomes the usual ''. */
static void follow_escapes(struct script *script)
{
    struct token *token = &script->token;
    if (!script->escapes_in_strings || !is_string(*token) || script->text[token->start] != '\'')
        return;
    if (token->type == TOKEN_STRING) {
        *token =
            (struct token){TOKEN_ESCAPE_STRING, token->start, token->start + 1, .is_open = true};
        token_continue(script->text, token);
    }
    if (token->is_open)
        return;
    for (size_t at = token->start; at < token->end; at++) {
        if (script->text[at] != '\\')
            continue;
        if (script->text[at + 1] == '\'')
            script->text[at] = '\'';
        at++;
    }
}

static void scan_line(struct script *script, const struct line *line)
{
    drop_finished_text(script);
    append_line(script, line);
    if (script->length > MOST_STATEMENT_BYTES)
        lines_refuse(script->lines, script->token_line,
                     "the statement passes the limit of 256 MiB; is a quote left open?");
    if (script->token.is_open) {
        token_continue(script->text, &script->token);
        follow_escapes(script);
    }
    while (!script->token.is_open && script->token.end < script->length && !script->has_quit) {
        const size_t delimiter = markers_delimiter_length(script, script->token.end);
        if (delimiter > 0) {
            script_finish_statement(script, script->token.end, false);
            script->token.end += delimiter;
            continue;
        }
        script->token = token_at(script->text, script->token.end);
        follow_escapes(script);
        script->token_line = line->number;
        if (!is_filler(script->token))
            follow_token(script, line->number);
    }
}

/* Play ends a statement at any semicolon that is not doubled, even within quotes. */
static void undouble_semicolons(struct line *line)
{
    char *end = line->text;
    for (const char *at = line->text; *at != '\0'; at += at[0] == ';' && at[1] == ';' ? 2 : 1)
        *end++ = *at;
    *end = '\0';
    line->length = (size_t)(end - line->text);
}

static bool ends_copy_data(const char *line)
{
    return starts_with(line, "\\.") && line[2 + strspn(line + 2, " \t")] == '\0';
}

static void read_line(struct script *script, struct line *line)
{
    if (script->is_in_data) {
        script->is_in_data = !ends_copy_data(line->text);
        return;
    }
    if (!script->token.is_open && markers_follow_line(script, line))
        return;
    if (tool_doubles_semicolons(script->tool))
        undouble_semicolons(line);
    scan_line(script, line);
}

static void read_with_properties(struct script *script, struct line line)
{
    char *filled = NULL;
    if (strstr(line.text, "${") != NULL) {
        filled = properties_fill(&script->properties, line.text);
        line = (struct line){filled, strlen(filled), .number = line.number};
    }
    read_line(script, &line);
    free(filled);
}

/* Another system's quoting is the likeliest cause. */
static void refuse_open_token(const struct script *script)
{
    if (has_begun(script))
        dialect_refuse(script->lines, script->statement.place.line,
                       dialect_of_unparsed(script->text + script->start));
    lines_refuse(script->lines, script->token_line, "the %s that opens here is never closed",
                 script->token.type == TOKEN_COMMENT ? "comment" : "quote");
}

void script_read_lines(struct script script)
{
    const char *file =
        history_keep_text(&script.context->history, as_utf8(lines_name(script.lines)));
    script.statement.place = (struct place){file, 0};
    if (script.includer == NULL)
        script_add_connection(&script, 1, NULL);
    lines_allow(script.lines, MOST_STATEMENT_BYTES);
    struct line line = {0};
    while (!script.has_quit && lines_next(script.lines, &line))
        read_with_properties(&script, line);
    if (script.token.is_open)
        refuse_open_token(&script);
    if (script.is_in_data)
        script_add_unread(&script, line.number,
                          "the file ends within the data of a COPY, and may be cut short");
    script_finish_statement(&script, script.has_quit ? script.token.start : script.length, false);
    markers_finish(&script, line.number);
    free(script.text);
}

void script_read(struct parse_context *context, struct lines *lines, struct script_options options)
{
    if (options.properties.global == NULL)
        options.properties.global = &context->properties;
    const struct script script = {
        context,
        lines,
        .real_path = real_path(lines_name(lines)),
        .file_condition = options.condition,
        .properties = options.properties,
        .delimiter = markers_plain_delimiter(&context->history, options.delimiter),
        .resets_session = options.resets_session,
        .statement = {.is_in_migration = options.is_migration, .condition = options.condition}};
    context->includes.input++;
    script_read_lines(script);
}
