#include "catalog/sql/parse/script.h"

#include "catalog/sql/parse/lexer.h"
#include "catalog/sql/parse/migrations.h"
#include "catalog/sql/parse/parser.h"
#include "support/system/text.h"

#include <ctype.h>
#include <fnmatch.h>

enum {
    MOST_INCLUDES = 20000
};

/* What the words so far say of the statement that is being gathered. */
struct statement_state {
    size_t brackets, words;
    size_t blocks; /* BEGIN ATOMIC and CASE, which END closes */
    bool is_routine, is_copy, copies_from_script;
};

struct script {
    struct parse_context *context;
    struct lines *lines;
    const struct script *includer;
    const char *real_path;   /* NULL for a pipe */
    const struct tool *tool; /* whose comments it has */
    size_t conditions;       /* the \ifs that are open */
    bool is_in_data, is_in_down_half, has_quit;
    bool escapes_in_strings; /* standard_conforming_strings is off */

    struct statement statement; /* its line is 0 until it has begun */
    struct statement_state state;
    char *text; /* what has not been sent yet */
    size_t length, capacity;
    size_t start;       /* of the statement */
    struct token token; /* the last that was scanned */
    uint32_t token_line;
};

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
    if (is_word_among(sql, token_at(sql, 0), "set reset") &&
        strcasestr(sql, "standard_conforming_strings") != NULL)
        script->escapes_in_strings =
            strcasestr(sql, "off") != NULL || strcasestr(sql, "false") != NULL;
}

/* With `runs_result`, the strings that it selects are SQL too. */
static void finish_statement(struct script *script, size_t end, bool runs_result)
{
    if (has_begun(script)) {
        const char kept = script->text[end];
        script->text[end] = '\0';
        const char *sql = script->text + script->start;
        read_statement(script->context, script->lines, script->statement, sql);
        if (runs_result)
            cast_net(&script->context->history, script->statement.place, sql, UNREAD);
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
        state->is_copy = is_word_among(text, word, "copy");
    else if (state->words <= WORDS_UP_TO_KIND)
        state->is_routine |= is_word_among(text, word, "function procedure");
    if (state->brackets > 0)
        return;
    if (state->is_copy && is_word_among(text, word, "stdin"))
        state->copies_from_script = true;
    const char *opener = state->blocks > 0 ? "case" : "atomic";
    if (state->is_routine && is_word_among(text, word, opener))
        state->blocks++;
    else if (state->blocks > 0 && is_word_among(text, word, "end"))
        state->blocks--;
}

static void add_connection(struct script *script, uint32_t line, const char *database)
{
    struct statement statement = statement_at(script, line);
    struct action *connect =
        add_action(&script->context->history, &statement.actions, ACTION_CONNECT);
    if (database != NULL)
        connect->database = (struct name){keep_text(&script->context->history, database), line};
    add_statement(&script->context->history, statement);
}

static void add_unread(struct script *script, uint32_t line, const char *reason)
{
    struct statement statement = statement_at(script, line);
    note_unread(&script->context->history, &statement.actions, statement.place, reason);
    add_statement(&script->context->history, statement);
}

static void add_doubt(struct script *script, uint32_t line, const char *reason)
{
    struct statement statement = statement_at(script, line);
    note_doubt(&script->context->history, &statement.actions, reason);
    add_statement(&script->context->history, statement);
}

/* It ends with its line, or at a backslash outside quotes. */
static size_t length_of_arguments(const char *command)
{
    char quote = '\0'; /* the one that is open */
    size_t length = 1;
    for (; command[length] != '\n'; length++) {
        const char character = command[length];
        if (quote == '\0') {
            if (character == '\\')
                break;
            if (character == '\'' || character == '"' || character == '`')
                quote = character;
        } else if (quote == '\'' && character == '\\' && command[length + 1] != '\n') {
            length++;
        } else if (character == quote) {
            quote = '\0';
        }
    }
    return length;
}

/* `command` follows a backslash. */
static size_t psql_command_length(const char *command, struct token name)
{
    if (*command == ';' || *command == ':' || *command == '\n')
        return 0; /* the character stays in the SQL */
    if (*command == '\\')
        return 1; /* the line goes on with SQL */
    if (*command == '!' || is_word_among(command, name, "copy"))
        return strcspn(command, "\n");
    return length_of_arguments(command);
}

static void read_lines(struct script script);

/* As when the scripts of a menu return to it. */
static bool is_within(const struct script *script, const char *real)
{
    for (; script != NULL; script = script->includer)
        if (script->real_path != NULL && strcmp(script->real_path, real) == 0)
            return true;
    return false;
}

/* Two inputs that include one file, such as install.sql and reinstall.sql, are seldom both run. */
static void include(struct script *script, uint32_t line, const char *command)
{
    struct includes *includes = &script->context->includes;
    const char *path =
        includes->settings != NULL ? includes_locate(lines_name(script->lines), command) : NULL;
    const char *real = path != NULL ? real_path(path) : NULL;
    if (real == NULL) {
        add_unread(script, line, "the file that it includes was not found");
        return;
    }
    const struct known_file known = includes_look_up(includes, real);
    if (known.role == FILE_KEEPS_PLACE || is_within(script, real)) {
        add_unread(script, line, "the file that it includes is not applied again");
        return;
    }
    includes->followed++;
    if (includes->followed > MOST_INCLUDES)
        lines_refuse(script->lines, line, "includes pass the limit of 20,000");
    if (known.included_by != 0 && known.included_by != includes->input)
        add_doubt(script, line, "a file that an earlier input included too");
    includes_note(includes, real);
    struct lines *lines = lines_open(source_from_input(includes->settings, path));
    read_lines((struct script){script->context, lines, .statement = script->statement,
                               .escapes_in_strings = script->escapes_in_strings, .includer = script,
                               .real_path = real, .conditions = script->conditions});
    lines_close(lines);
}

/* \connect [-reuse-previous=on|off] DATABASE, where a mere dash keeps the database. */
static void connect_to(struct script *script, uint32_t line, char *arguments)
{
    static const char separators[] = " \t\n\";";
    char *rest;
    const char *first = strtok_r(arguments, separators, &rest);
    if (first == NULL || strcmp(first, "-") == 0)
        return;
    const char *second = strtok_r(NULL, separators, &rest);
    const bool starts_with_option = *first == '-' && second != NULL;
    add_connection(script, line, starts_with_option ? second : first);
}

static void set_conditions(struct script *script, size_t conditions)
{
    script->conditions = conditions;
    script->statement.is_conditional = conditions > 0;
}

static void set_variable(struct script *script, uint32_t line, const char *command)
{
    if (script->context->has_placeholders)
        add_doubt(script, line, "a new value of a variable");
    const struct place place = {script->statement.place.file, line};
    if (is_word_among(command, token_at(command, 0), "set"))
        cast_net(&script->context->history, place, command, NOT_SQL);
}

static void obey_psql(struct script *script, uint32_t line, char *command)
{
    const struct token name = token_at(command, 0);
    if (is_word_among(command, name, "gexec")) { /* it keeps the fingerprint of its query */
        add_unread(script, line, "\\gexec runs statements that a query makes");
        return;
    }
    script->context->history.fingerprint = text_hash(command, strlen(command), 0);
    if (is_include_command(command)) {
        include(script, line, command);
    } else if (is_word_among(command, name, "c connect")) {
        connect_to(script, line, command + name.end);
    } else if (is_word_among(command, name, "cd")) {
        add_unread(script, line, "\\cd is not followed, so a later \\i may mean another file");
    } else if (is_word_among(command, name, "if")) {
        add_unread(script, line, "all the branches of psql's \\if were applied");
        set_conditions(script, script->conditions + 1);
    } else if (is_word_among(command, name, "endif") && script->conditions > 0) {
        set_conditions(script, script->conditions - 1);
    } else if (is_word_among(command, name, "set gset")) {
        set_variable(script, line, command);
    } else if (is_word_among(command, name, "copy")) {
        script->is_in_data = fnmatch("*from stdin*", command, FNM_CASEFOLD) == 0;
    } else if (is_word_among(command, name, "q quit")) {
        script->has_quit = script->conditions == 0;
    }
}

static void follow_psql_command(struct script *script, uint32_t line)
{
    char *command = script->text + script->token.end;
    const struct token name =
        isalpha((unsigned char)*command) ? token_at(command, 0) : (struct token){0};
    const size_t length = psql_command_length(command, name);
    if (is_word_among(command, name, "g gx gset gexec gdesc watch crosstabview"))
        finish_statement(script, script->token.start, is_word_among(command, name, "gexec"));
    char *copy = must_have(strndup(command, length));
    obey_psql(script, line, copy);
    free(copy);
    memset(script->text + script->token.start, ' ', 1 + length);
}

static void follow_token(struct script *script, uint32_t line)
{
    const struct token token = script->token;
    if (is_symbol(script->text, token, '\\')) {
        follow_psql_command(script, line);
        return;
    }
    if (is_symbol(script->text, token, ';') && script->state.brackets + script->state.blocks == 0) {
        finish_statement(script, token.start, false);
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
        continue_token(script->text, token);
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
        continue_token(script->text, &script->token);
        follow_escapes(script);
    }
    while (!script->token.is_open && script->token.end < script->length && !script->has_quit) {
        script->token = token_at(script->text, script->token.end);
        follow_escapes(script);
        script->token_line = line->number;
        if (!is_filler(script->token))
            follow_token(script, line->number);
    }
}

static bool is_liquibase_condition(const char *line)
{
    return starts_with(line, "--") &&
           fnmatch("@(changeset *@(dbms|context)*|precondition*)", line + strspn(line, "- "),
                   FNM_CASEFOLD | FNM_EXTMATCH) == 0;
}

/* The comments by which migration tools part their files. Returns whether the line is no SQL. */
static bool follow_marker(struct script *script, const char *line)
{
    if (is_liquibase_condition(line))
        add_doubt(script, script->token_line + 1, "a condition of Liquibase");
    const enum half half = half_started_by(line, &script->tool);
    if (half != NO_HALF) {
        finish_statement(script, script->length, false);
        script->is_in_down_half = half == DOWN_HALF;
        script->statement.is_in_migration = true;
        return true;
    }
    if (starts_with(line, "--> statement-breakpoint"))
        finish_statement(script, script->length, false);
    return *line == '#' && !has_begun(script); /* Play's comments */
}

static bool ends_copy_data(const char *line)
{
    return starts_with(line, "\\.") && line[2 + strspn(line + 2, " \t")] == '\0';
}

static void read_line(struct script *script, const struct line *line)
{
    if (script->is_in_data) {
        script->is_in_data = !ends_copy_data(line->text);
        return;
    }
    if (!script->token.is_open && (follow_marker(script, line->text) || script->is_in_down_half))
        return;
    if (!script->token.is_open && script->state.brackets == 0)
        refuse_dialect(script->lines, line->number,
                       dialect_of_line(line->text, !has_begun(script)));
    scan_line(script, line);
}

/* Another system's quoting is the likeliest cause. */
static void refuse_open_token(const struct script *script)
{
    if (has_begun(script))
        refuse_dialect(script->lines, script->statement.place.line,
                       dialect_of_statement(script->text + script->start, false));
    lines_refuse(script->lines, script->token_line, "the %s that opens here is never closed",
                 script->token.type == TOKEN_COMMENT ? "comment" : "quote");
}

static void read_lines(struct script script)
{
    const char *file = keep_text(&script.context->history, as_utf8(lines_name(script.lines)));
    script.statement.place = (struct place){file, 0};
    if (script.includer == NULL)
        add_connection(&script, 1, NULL);
    lines_allow(script.lines, MOST_STATEMENT_BYTES);
    struct line line = {0};
    while (!script.has_quit && lines_next(script.lines, &line))
        read_line(&script, &line);
    if (script.token.is_open)
        refuse_open_token(&script);
    if (script.is_in_data)
        add_unread(&script, line.number,
                   "the file ends within the data of a COPY, and may be cut short");
    finish_statement(&script, script.has_quit ? script.token.start : script.length, false);
    free(script.text);
}

void read_script(struct parse_context *context, struct lines *lines, bool is_migration)
{
    const struct script script = {context, lines, .statement.is_in_migration = is_migration,
                                  .real_path = real_path(lines_name(lines))};
    context->includes.input++;
    read_lines(script);
}
