/* The comments by which migration tools part their files, end statements and turn SQL off. */
#include "catalog/sql/parse/script_state.h"

#include "catalog/sql/migrations/file_names.h"
#include "catalog/sql/migrations/migrations.h"
#include "catalog/sql/parse/parser.h"

#include <ctype.h>

#define BREAKPOINT "--> statement-breakpoint" /* Drizzle's */

const char *markers_plain_delimiter(struct history *history, const char *setting)
{
    if (setting == NULL)
        return NULL;
    char *plain = region_text(&history->memory, setting, strlen(setting));
    char *end = plain;
    for (const char *at = setting + (*setting == '^'); *at != '\0'; at++) {
        if (at[0] == '\\' && at[1] != '\0' && strchr("nrs", at[1]) != NULL)
            at += 1 + strspn(at + 2, "*+?");
        else if (strchr("\\\r\n", *at) == NULL)
            *end++ = *at;
    }
    if (end - plain > 1 && end[-1] == '$' && end[-2] != '$')
        end--;
    *end = '\0';
    const bool would_split_quotes = strcmp(plain, "$$") == 0;
    return *plain == '\0' || strcmp(plain, ";") == 0 || would_split_quotes ? NULL : plain;
}

/* One that could be SQL must stand by itself, on its line or after a semicolon. */
static bool has_delimiter(const struct script *script, size_t at, const char *delimiter)
{
    if (delimiter == NULL || strncasecmp(script->text + at, delimiter, strlen(delimiter)) != 0)
        return false;
    const char *after = script->text + at + strlen(delimiter);
    if (after[strspn(after, " \t")] != '\n')
        return false;
    while (at > 0 && (script->text[at - 1] == ' ' || script->text[at - 1] == '\t'))
        at--;
    const bool stands_alone =
        at == 0 || script->text[at - 1] == '\n' || script->text[at - 1] == ';';
    return stands_alone || (strcmp(delimiter, "/") != 0 && !isalpha((unsigned char)*delimiter));
}

size_t markers_delimiter_length(const struct script *script, size_t at)
{
    if (script->text[at] == '-' && starts_with(script->text + at, BREAKPOINT))
        return strlen(BREAKPOINT);
    if (has_delimiter(script, at, script->delimiter))
        return strlen(script->delimiter);
    if (!script->is_for_liquibase || script->delimiter != NULL || script->state.brackets > 0)
        return 0;
    /* Liquibase takes these unless it is told otherwise. */
    if (has_delimiter(script, at, "go"))
        return strlen("go");
    return has_delimiter(script, at, "/") ? 1 : 0;
}

static void finish_statement(struct script *script)
{
    script_finish_statement(script, script->length, false);
}

/* As in --changeset ann:1 dbms:postgresql. NULL if it is not there. */
static const char *attribute(struct script *script, const char *comment, const char *name)
{
    for (const char *at = comment; (at = strcasestr(at, name)) != NULL; at++) {
        const char *value = at + strlen(name);
        if (at > comment && isspace((unsigned char)at[-1]) && *value == ':')
            return history_text(&script->context->history, "%.*s", (int)strcspn(value + 1, " \t"),
                                value + 1);
    }
    return NULL;
}

static bool has_attribute(struct script *script, const char *comment, const char *name,
                          const char *pattern)
{
    const char *value = attribute(script, comment, name);
    return value != NULL && comment_matches(value, pattern);
}

static const char *place_of(const struct script *script, uint32_t line)
{
    return text_of("%s:%u", script->statement.place.file, line);
}

/* It may not run, which casts a doubt both on what it makes and on what it finds. */
static void note_condition(struct script *script, uint32_t line, struct run_condition condition)
{
    script->statement.condition = condition;
    script_add_doubt(script, line, LIQUIBASE_DOUBT);
}

void markers_finish(struct script *script, uint32_t line)
{
    if (script->is_for_liquibase &&
        script->statement.condition.terms != script->file_condition.terms)
        script_add_doubt(script, line, LIQUIBASE_DOUBT);
    script->statement.condition = script->file_condition;
}

static bool has_context_or_label(const char *attributes)
{
    return comment_matches(attributes, "*[ \t]context*:*|*[ \t]label*:*");
}

static void follow_conditions(struct script *script, const char *changeset, uint32_t line)
{
    const char *id = strchr(changeset, ':');
    const char *attributes = id + strcspn(id, " \t");
    if (has_context_or_label(attributes))
        note_condition(script, line, condition_and(script->statement.condition, attributes));
    if (has_attribute(script, changeset, "failOnError", "false"))
        note_condition(script, line,
                       condition_and(script->statement.condition, place_of(script, line)));
}

static void start_changeset(struct script *script, const char *comment, uint32_t line)
{
    finish_statement(script);
    markers_finish(script, line);
    script->statement.is_in_migration = true;
    script->delimiter = markers_plain_delimiter(&script->context->history,
                                                attribute(script, comment, "endDelimiter"));
    const char *dbms = attribute(script, comment, "dbms");
    if (dbms != NULL && !liquibase_dbms_is_ours(dbms))
        script->section = SECTION_FOREIGN;
    else if (has_attribute(script, comment, "ignore", "true"))
        script->section = SECTION_TURNED_OFF;
    else
        script->section = SECTION_RUNS;
    if (script->section == SECTION_RUNS)
        follow_conditions(script, comment, line);
}

static void ignore_lines(struct script *script, const char *count)
{
    if (comment_matches(count, "start*"))
        script->ignored_lines = SIZE_MAX;
    else
        script->ignored_lines = strtoul(count, NULL, 10);
}

static void define_property(struct script *script, const char *comment)
{
    const char *value = attribute(script, comment, "value");
    const char *dbms = attribute(script, comment, "dbms");
    if (value == NULL || (dbms != NULL && !liquibase_dbms_is_ours(dbms)))
        return;
    if (*value == '"')
        value = text_of("%.*s", (int)strcspn(value + 1, "\""), value + 1);
    properties_define(
        &script->properties,
        (struct property){attribute(script, comment, "name"), value,
                          .is_local = has_attribute(script, comment, "global", "false"),
                          .is_conditional = has_context_or_label(comment)});
}

/* In these two, `comment` is what follows its dashes. */

static void follow_liquibase(struct script *script, const char *comment, uint32_t line)
{
    if (comment_matches(comment, "changeset[ \t]*:*"))
        start_changeset(script, comment, line);
    else if (comment_matches(comment, "precondition-*"))
        note_condition(script, line,
                       condition_and_question(script->statement.condition, text_of("%s", comment),
                                              place_of(script, line)));
    else if (comment_matches(comment, "property[ \t]*"))
        define_property(script, comment);
    else if (comment_matches(comment, "ignoreLines:*"))
        ignore_lines(script, strchr(comment, ':') + 1);
}

static void follow_comment(struct script *script, const char *comment, uint32_t line)
{
    if (script->is_for_liquibase)
        follow_liquibase(script, comment, line);
    else if (comment_matches(comment, "liquibase*formatted*"))
        script->is_for_liquibase = true;
    else if (comment_matches(comment, "+goose*StatementEnd*|+migrate*StatementEnd*"))
        finish_statement(script);
    else if (comment_matches(comment, "atlas:delimiter *|@DELIMITER *"))
        script->delimiter =
            markers_plain_delimiter(&script->context->history, strchr(comment, ' ') + 1);
}

/* CREATE EXTENSION leaves out such a line, with which a script keeps psql from running it. */
static bool is_guard_of_extension(const char *line)
{
    return starts_with(line, "\\echo") && comment_matches(line, "*extension*\\\\q*");
}

static void search_line(struct script *script, const struct line *line)
{
    identifiers_collect(script->context, (struct place){script->statement.place.file, line->number},
                        line->text, IN_SKIPPED_SQL);
}

bool markers_follow_line(struct script *script, const struct line *line)
{
    const char *start = line->text + strspn(line->text, " \t");
    const char *comment = starts_with(start, "--") ? start + strspn(start, "- \t") : NULL;
    if (script->ignored_lines > 0) {
        script->ignored_lines--;
        if (comment != NULL && comment_matches(comment, "ignoreLines:end*"))
            script->ignored_lines = 0;
        search_line(script, line);
        return true;
    }
    const enum half half = migrations_half_started_by(line->text, &script->tool);
    if (half != NO_HALF) {
        finish_statement(script);
        script->section = half == DOWN_HALF ? SECTION_FOREIGN : SECTION_RUNS;
        script->statement.is_in_migration = true;
        return true;
    }
    if (comment != NULL)
        follow_comment(script, comment, line->number);
    if (script->section == SECTION_TURNED_OFF)
        search_line(script, line);
    const bool is_comment_of_play = *line->text == '#' && script->statement.place.line == 0;
    return script->section != SECTION_RUNS || is_comment_of_play ||
           is_guard_of_extension(line->text);
}
