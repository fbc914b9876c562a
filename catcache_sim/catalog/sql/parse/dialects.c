#include "catalog/sql/parse/lexer.h"

#include "catalog/sql/parse/tools.h"

#include <string.h>

#define MYSQL "MySQL"
#define SQL_SERVER "SQL Server"
#define ORACLE "Oracle"
#define SQLITE "SQLite"

#define HARMLESS_VERBS                                                                             \
    "insert update delete merge grant revoke comment vacuum analyze analyse copy truncate "        \
    "refresh reindex cluster lock notify show checkpoint security explain"

bool has_sql_extension(const char *path)
{
    return matches(
        basename(path),
        "[!.]*.@(sql|psql|pgsql|ddl)?(.@(gz|postgres|postgresql|pg|psql|pgsql|in|j2|jinja|erb|tmpl|"
        "tpl|template))");
}

/* A list may start with a name such as "create date", but has no semicolons or brackets. */
bool starts_like_sql(const char *start)
{
    const struct token first = solid_token_at(start, 0);
    const bool has_comment = strspn(start, " \t\r\n") < first.start;
    if (first.type == TOKEN_END || is_symbol(start, first, '\\') ||
        (has_comment && is_symbol(start, first, ';')))
        return has_comment || first.type != TOKEN_END;
    if (!is_word_among(start, first,
                       "create alter drop set reset begin start do select with call prepare "
                       "declare use savepoint listen delimiter pragma if " HARMLESS_VERBS))
        return false;
    const struct token second = solid_token_at(start, first.end);
    if (is_symbol(start, second, ';'))
        return is_word_among(start, first, "begin");
    if (second.type == TOKEN_SYMBOL || second.type == TOKEN_END)
        return is_symbol(start, second, '*') || is_symbol(start, second, '(') ||
               is_symbol(start, second, '[');
    return strpbrk(start, ";(") != NULL || is_string(second) || strstr(start, "\nGO") != NULL ||
           is_word_among(start, second,
                         "table view index schema sequence role or unique materialized type "
                         "extension database");
}

const char *dialect_of_line(const char *line, bool is_between_statements)
{
    const struct token first = solid_token_at(line, 0);
    const bool is_alone =
        first.type != TOKEN_END && solid_token_at(line, first.end).type == TOKEN_END;
    if (is_alone && is_word_among(line, first, "go"))
        return SQL_SERVER;
    if (!is_between_statements)
        return NULL;
    if (is_alone && is_symbol(line, first, '/'))
        return ORACLE;
    const bool has_version_comment =
        strncmp(line, "/*!", 3) == 0 && strspn(line + 3, "0123456789") >= 5;
    return has_version_comment || is_word_among(line, first, "delimiter") ? MYSQL : NULL;
}

static const struct {
    const char *dialect;
    const char *types; /* which our grammar takes for a user's */
    const char *words; /* which give it away once a statement has failed */
} signs[] = {
    {ORACLE, "varchar2 nvarchar2 number",
     "varchar2 nvarchar2 nocache nocycle noorder pctfree editionable sysdate"},
    {SQL_SERVER, "nvarchar datetime2 uniqueidentifier",
     "nvarchar datetime2 uniqueidentifier nonclustered clustered ansi_nulls quoted_identifier "
     "nocount dbo"},
    {MYSQL, "mediumint longtext mediumtext longblob",
     "auto_increment innodb myisam unsigned charset mediumint longtext utf8mb4 foreign_key_checks"},
    {SQLITE, "", "autoincrement pragma"},
};

const char *dialect_of_statement(const char *sql, bool was_parsed)
{
    struct token before_last = {0};
    struct token last = {0};
    const struct token first = solid_token_at(sql, 0);
    if (was_parsed && !(is_word_among(sql, first, "create") &&
                        is_word_among(sql, solid_token_at(sql, first.end), "table")))
        return NULL;
    for (struct token token = first; token.type != TOKEN_END;
         token = solid_token_at(sql, token.end)) {
        if (was_parsed && is_word_among(sql, token, "as check"))
            return NULL; /* what follows is no list of columns */
        const bool is_type =
            (is_symbol(sql, before_last, '(') || is_symbol(sql, before_last, ',')) &&
            (last.type == TOKEN_WORD || last.type == TOKEN_QUOTED_NAME) &&
            !is_word_among(sql, last, "constraint like");
        for (size_t i = 0; i < LENGTH_OF(signs) && (is_type || !was_parsed); i++)
            if ((is_type && is_word_among(sql, token, signs[i].types)) ||
                (!was_parsed && !is_symbol(sql, last, ',') && !is_symbol(sql, last, '(') &&
                 is_word_among(sql, token, signs[i].words)))
                return signs[i].dialect;
        if (!was_parsed && is_symbol(sql, token, '`'))
            return MYSQL;
        if (!was_parsed && is_symbol(sql, token, '[') &&
            is_word_among(sql, last, "table use index view schema database into on"))
            return SQL_SERVER;
        if (!was_parsed && is_word_among(sql, last, "identity") && is_symbol(sql, token, '(') &&
            solid_token_at(sql, token.end).type == TOKEN_NUMBER)
            return SQL_SERVER;
        before_last = last;
        last = token;
    }
    return NULL;
}

bool cannot_make_names(const char *sql)
{
    const struct token first = solid_token_at(sql, 0);
    const bool is_query = is_word_among(sql, first, "select with values");
    const bool is_setting = is_word_among(sql, first, "set reset");
    if (!is_query && !is_setting && !is_word_among(sql, first, HARMLESS_VERBS))
        return false;
    struct token last = first;
    for (struct token token = first; token.type != TOKEN_END;
         token = solid_token_at(sql, token.end)) {
        const bool is_select_into = is_query && is_word_among(sql, token, "into") &&
                                    !is_word_among(sql, last, "insert merge");
        const bool starts_another = is_word_among(sql, token, "create alter drop") &&
                                    !is_word_among(sql, first, "grant revoke");
        if (is_select_into || starts_another ||
            (is_setting && is_word_among(sql, token, "search_path schema")))
            return false;
        last = token;
    }
    return true;
}
