#include "catalog/sql/parse/script.h"

#include "catalog/sql/parse/lexer.h"
#include "catalog/sql/parse/migrations.h"
#include "catalog/sql/parse/parser.h"
#include "support/system/text.h"

#include <ctype.h>
#include <fnmatch.h>
#include <unistd.h>

enum {
    MOST_INCLUDES = 20000
};

struct script {
    struct parse_context *context;
    struct lines *lines;
    struct statement statement; /* its line is 0 until it has begun */
    const struct tool *tool;    /* whose comments it has */
    bool is_in_data, is_in_down_half, has_quit;
    bool runs_result;        /* of the statement that is being sent */
    bool escapes_in_strings; /* standard_conforming_strings is off */
    const struct script *includer;
    const char *real_path; /* NULL for a pipe */
    size_t conditions;     /* the \ifs that are open */

    char *text; /* what has not been sent yet */
    size_t length, capacity, start;
    struct token token; /* the last that was scanned */
    uint32_t token_line;
    size_t brackets, blocks, words;
    bool is_routine, is_copy, copies_from_script;
};

static struct statement statement_at(const struct script *script, uint32_t line)
{
    return (struct statement){.place = {script->statement.place.file, line}};
}

static void finish_statement(struct script *script, size_t end)
{
    if (script->statement.place.line != 0) {
        const char kept = script->text[end];
        script->text[end] = '\0';
        const char *sql = script->text + script->start;
        read_statement(script->context, script->lines, script->statement, sql);
        if (script->runs_result)
            cast_net(&script->context->history, script->statement.place, sql, UNREAD);
        if (is_word_among(sql, token_at(sql, 0), "set reset") &&
            strcasestr(sql, "standard_conforming_strings") != NULL)
            script->escapes_in_strings =
                strcasestr(sql, "off") != NULL || strcasestr(sql, "false") != NULL;
        script->text[end] = kept;
    }
    script->is_in_data = script->is_in_data || script->copies_from_script;
    script->statement.place.line = 0;
    script->brackets = script->blocks = script->words = 0;
    script->is_routine = script->is_copy = script->copies_from_script = false;
}

/* As in psql, a semicolon ends nothing between the BEGIN ATOMIC of a routine and its END. */
static void follow_word(struct script *script)
{
    enum {
        WORDS_BEFORE_KIND = 4
    }; /* CREATE OR REPLACE FUNCTION */
    const char *text = script->text;
    const struct token word = script->token;
    if (++script->words == 1)
        script->is_copy = is_word_among(text, word, "copy");
    else if (script->words <= WORDS_BEFORE_KIND && !script->is_routine)
        script->is_routine = is_word_among(text, word, "function procedure");
    if (script->brackets > 0)
        return;
    if (script->is_copy && is_word_among(text, word, "stdin"))
        script->copies_from_script = true;
    if (script->is_routine && is_word_among(text, word, script->blocks > 0 ? "case" : "atomic"))
        script->blocks++;
    else if (script->blocks > 0 && is_word_among(text, word, "end"))
        script->blocks--;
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

/* At the next backslash outside quotes, unless it takes the whole line. */
static size_t psql_command_length(const char *command, struct token name)
{
    if (*command == '!' || is_word_among(command, name, "copy"))
        return strcspn(command, "\n");
    size_t length = *command != '\n';
    for (char quote = '\0'; command[length] != '\n' && (quote != '\0' || command[length] != '\\');
         length++) {
        if (quote == '\'' && command[length] == '\\' && command[length + 1] != '\n')
            length++;
        else if (quote == '\0' ? strchr("'\"`", command[length]) != NULL : command[length] == quote)
            quote = (char)(quote == '\0' ? command[length] : '\0');
    }
    return length;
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
    read_lines((struct script){script->context, lines, script->statement,
                               .escapes_in_strings = script->escapes_in_strings, .includer = script,
                               .real_path = real, .conditions = script->conditions});
    lines_close(lines);
}

static void obey_psql(struct script *script, uint32_t line, const char *command)
{
    const struct token name = token_at(command, 0);
    if (!is_word_among(command, name, "gexec")) /* which goes by its query */
        script->context->history.fingerprint = text_hash(command, strlen(command), 0);
    if (is_word_among(command, name, "gexec"))
        add_unread(script, line, "\\gexec runs statements that a query makes");
    else if (is_include_command(command))
        include(script, line, command);
    else if (is_word_among(command, name, "cd"))
        add_unread(script, line, "\\cd is not followed, so a later \\i may mean another file");
    else if (is_word_among(command, name, "if"))
        add_unread(script, line, "all the branches of psql's \\if were applied");
    else if (is_word_among(command, name, "set gset") && script->context->has_placeholders)
        add_doubt(script, line, "a new value of a variable");
    else if (is_word_among(command, name, "copy"))
        script->is_in_data = fnmatch("*from stdin*", command, FNM_CASEFOLD) == 0;
    else if (is_word_among(command, name, "q quit"))
        script->has_quit = script->conditions == 0;
    if (is_word_among(command, name, "set"))
        cast_net(&script->context->history, (struct place){script->statement.place.file, line},
                 command, NOT_SQL);
    script->conditions += is_word_among(command, name, "if");
    script->conditions -= is_word_among(command, name, "endif") && script->conditions > 0;
    script->statement.is_conditional = script->conditions > 0;

    struct words arguments = {0};
    if (is_word_among(command, name, "c connect"))
        words_add_split(&arguments, command + name.end, " \t\n\";");
    if (arguments.count > 0 && strcmp(arguments.items[0], "-") != 0)
        add_connection(script, line,
                       arguments.items[*arguments.items[0] == '-' && arguments.count > 1]);
}

/* Leaves spaces in its place. After a double backslash, the line goes on with SQL. */
static void follow_psql_command(struct script *script, uint32_t line)
{
    char *command = script->text + script->token.end;
    const struct token name =
        isalpha((unsigned char)*command) ? token_at(command, 0) : (struct token){0};
    const size_t length = *command == ';' || *command == ':' ? 0
                          : *command == '\\'                 ? 1
                                                             : psql_command_length(command, name);
    script->runs_result = is_word_among(command, name, "gexec");
    if (is_word_among(command, name, "g gx gset gexec gdesc watch crosstabview"))
        finish_statement(script, script->token.start);
    script->runs_result = false;
    obey_psql(script, line, text("%.*s", (int)length, command));
    memset(command - 1, ' ', length + 1);
}

static void follow_token(struct script *script, uint32_t line)
{
    const struct token token = script->token;
    if (is_symbol(script->text, token, '\\')) {
        follow_psql_command(script, line);
        return;
    }
    if (is_symbol(script->text, token, ';') && script->brackets + script->blocks == 0) {
        finish_statement(script, token.start);
        return;
    }
    if (script->statement.place.line == 0) {
        script->statement.place.line = line;
        script->start = token.start;
    }
    if (token.type == TOKEN_WORD)
        follow_word(script);
    else if (is_symbol(script->text, token, '('))
        script->brackets++;
    else if (is_symbol(script->text, token, ')') && script->brackets > 0)
        script->brackets--;
}

/* Keeps only what belongs to an unfinished statement or comment. */
static void append_line(struct script *script, const struct line *line)
{
    const bool has_begun = script->statement.place.line != 0;
    const size_t unwanted = has_begun               ? script->start
                            : script->token.is_open ? script->token.start
                                                    : script->length;
    if (unwanted > 0)
        memmove(script->text, script->text + unwanted, script->length - unwanted);
    script->length -= unwanted;
    script->start = 0;
    script->token.start -= script->token.is_open ? unwanted : 0;
    script->token.end = script->length;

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
    for (char *at = script->text + token->start; !token->is_open && at < script->text + token->end;
         at++)
        if (*at == '\\' && *++at == '\'')
            at[-1] = '\'';
}

static void scan_line(struct script *script, const struct line *line)
{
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

/* The comments by which migration tools part their files. Returns whether the line is one. */
static bool follow_marker(struct script *script, const char *line)
{
    const enum half half = half_started_by(line, &script->tool);
    if (strncmp(line, "--", 2) == 0 &&
        fnmatch("@(changeset *@(dbms|context)*|precondition*)", line + strspn(line, "- "),
                FNM_CASEFOLD | FNM_EXTMATCH) == 0)
        add_doubt(script, script->token_line + 1, "a condition of Liquibase");
    if (half != NO_HALF || starts_with(line, "--> statement-breakpoint"))
        finish_statement(script, script->length);
    if (half != NO_HALF) {
        script->is_in_down_half = half == DOWN_HALF;
        script->statement.is_in_migration = true;
    }
    return half != NO_HALF ||
           (*line == '#' && script->statement.place.line == 0); /* Play's comments */
}

static void read_line(struct script *script, const struct line *line)
{
    if (script->is_in_data) {
        script->is_in_data = strncmp(line->text, "\\.", 2) != 0 ||
                             line->text[2 + strspn(line->text + 2, " \t")] != '\0';
        return;
    }
    if (!script->token.is_open && (follow_marker(script, line->text) || script->is_in_down_half))
        return;
    const char *dialect = NULL;
    if (!script->token.is_open && script->brackets == 0)
        dialect = dialect_of_line(line->text, script->statement.place.line == 0);
    if (dialect != NULL)
        refuse_dialect(script->lines, line->number, dialect);
    scan_line(script, line);
}

static void read_lines(struct script script)
{
    struct lines *lines = script.lines;
    script.statement.place =
        (struct place){keep_text(&script.context->history, as_utf8(lines_name(lines))), 0};
    if (script.includer == NULL)
        add_connection(&script, 1, NULL);
    lines_allow(lines, MOST_STATEMENT_BYTES);
    struct line line = {0};
    while (!script.has_quit && lines_next(lines, &line))
        read_line(&script, &line);

    const char *dialect = script.token.is_open && script.statement.place.line != 0
                              ? dialect_of_statement(script.text + script.start, false)
                              : NULL;
    if (dialect != NULL)
        refuse_dialect(lines, script.statement.place.line, dialect);
    if (script.token.is_open)
        lines_refuse(lines, script.token_line, "the %s that opens here is never closed",
                     script.token.type == TOKEN_COMMENT ? "comment" : "quote");
    if (script.is_in_data)
        add_unread(&script, line.number,
                   "the file ends within the data of a COPY, and may be cut short");
    finish_statement(&script, script.has_quit ? script.token.start : script.length);
    free(script.text);
}

void read_script(struct parse_context *context, struct lines *lines, bool is_migration)
{
    const struct script script = {context, lines, .statement.is_in_migration = is_migration,
                                  .real_path = real_path(lines_name(lines))};
    context->includes.input++;
    read_lines(script);
}

void add_gap(struct history *history, const char *file, const char *unread)
{
    const struct place place = {as_utf8(file), 1};
    struct statement statement = {.place = place};
    history->fingerprint = text_hash(basename(file), strlen(basename(file)), 0);
    if (unread != NULL && access(file, R_OK) == 0)
        cast_net(history, place, read_whole_text(source_from_file(file)), NOT_SQL);
    if (unread != NULL)
        note_unread(history, &statement.actions, place, unread);
    else
        note_doubt(history, &statement.actions, "the order of the files, which is a guess");
    add_statement(history, statement);
}
