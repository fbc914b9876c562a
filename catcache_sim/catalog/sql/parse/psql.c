/* psql's backslash commands, as far as they bear on names. */
#include "catalog/sql/parse/script_state.h"

#include "catalog/sql/parse/parser.h"

#include <ctype.h>
#include <fnmatch.h>

enum {
    MOST_INCLUDES = 20000
};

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
    if (*command == '!' || token_is_among(command, name, "copy"))
        return strcspn(command, "\n");
    return length_of_arguments(command);
}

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
        script_add_unread(script, line, "the file that it includes was not found");
        return;
    }
    const struct known_file known = includes_look_up(includes, real);
    if (known.role == FILE_KEEPS_PLACE || is_within(script, real)) {
        script_add_unread(script, line, "the file that it includes is not applied again");
        return;
    }
    includes->followed++;
    if (includes->followed > MOST_INCLUDES)
        lines_refuse(script->lines, line, "includes pass the limit of 20,000");
    if (known.included_by != 0 && known.included_by != includes->input)
        script_add_doubt(script, line, "a file that an earlier input included too");
    includes_note(includes, real);
    struct lines *lines = lines_open(source_from_input(includes->settings, path));
    script_read_lines((struct script){script->context, lines, .statement = script->statement,
                                      .escapes_in_strings = script->escapes_in_strings,
                                      .properties = script->properties, .includer = script,
                                      .real_path = real, .conditions = script->conditions,
                                      .file_condition = script->statement.condition});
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
    script_add_connection(script, line, starts_with_option ? second : first);
}

static void set_conditions(struct script *script, size_t conditions)
{
    script->conditions = conditions;
    script->statement.is_conditional = conditions > 0;
}

static void set_variable(struct script *script, uint32_t line, const char *command)
{
    if (script->context->has_placeholders)
        script_add_doubt(script, line, "a new value of a variable");
    const struct place place = {script->statement.place.file, line};
    if (token_is_among(command, token_at(command, 0), "set"))
        identifiers_collect(script->context, place, command, IN_OTHER_TEXT);
}

static void obey_psql(struct script *script, uint32_t line, char *command)
{
    const struct token name = token_at(command, 0);
    if (token_is_among(command, name, "gexec")) { /* it keeps the fingerprint of its query */
        script_add_unread(script, line, "\\gexec runs statements that a query makes");
        return;
    }
    script->context->history.fingerprint = text_hash(command, strlen(command), 0);
    if (includes_is_command(command)) {
        include(script, line, command);
    } else if (token_is_among(command, name, "c connect")) {
        connect_to(script, line, command + name.end);
    } else if (token_is_among(command, name, "cd")) {
        script_add_unread(script, line,
                          "\\cd is not followed, so a later \\i may mean another file");
    } else if (token_is_among(command, name, "if")) {
        script_add_unread(script, line, "all the branches of psql's \\if were applied");
        set_conditions(script, script->conditions + 1);
    } else if (token_is_among(command, name, "endif") && script->conditions > 0) {
        set_conditions(script, script->conditions - 1);
    } else if (token_is_among(command, name, "set gset")) {
        set_variable(script, line, command);
    } else if (token_is_among(command, name, "copy")) {
        script->is_in_data = fnmatch("*from stdin*", command, FNM_CASEFOLD) == 0;
    } else if (token_is_among(command, name, "q quit")) {
        script->has_quit = script->conditions == 0;
    }
}

void psql_follow_command(struct script *script, uint32_t line)
{
    char *command = script->text + script->token.end;
    const struct token name =
        isalpha((unsigned char)*command) ? token_at(command, 0) : (struct token){0};
    const size_t length = psql_command_length(command, name);
    if (token_is_among(command, name, "g gx gset gexec gdesc watch crosstabview"))
        script_finish_statement(script, script->token.start,
                                token_is_among(command, name, "gexec"));
    char *copy = must_have(strndup(command, length));
    obey_psql(script, line, copy);
    free(copy);
    memset(script->text + script->token.start, ' ', 1 + length);
}
