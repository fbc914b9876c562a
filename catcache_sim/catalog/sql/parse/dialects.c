#include "catalog/sql/parse/dialects.h"

#include "catalog/sql/parse/lexer.h"
#include "support/fail.h"

#include <string.h>

#define MYSQL "MySQL"
#define SQL_SERVER "SQL Server"
#define ORACLE "Oracle"
#define SQLITE "SQLite"

#define HARMLESS_VERBS                                                                             \
    "insert update delete merge grant revoke comment vacuum analyze analyse copy truncate "        \
    "refresh reindex cluster lock notify show checkpoint security explain"

/* A list may start with a name such as "create date", but has no semicolons or brackets. */
bool sql_seems_to_start(const char *start)
{
    const struct token first = token_after_space(start, 0);
    const bool has_comment = strspn(start, " \t\r\n") < first.start;
    if (first.type == TOKEN_END || is_symbol(start, first, '\\') ||
        (has_comment && is_symbol(start, first, ';')))
        return has_comment || first.type != TOKEN_END;
    if (!token_is_among(start, first,
                        "create alter drop set reset begin start do select with call prepare "
                        "declare use savepoint listen delimiter pragma if " HARMLESS_VERBS))
        return false;
    const struct token second = token_after_space(start, first.end);
    if (is_symbol(start, second, ';'))
        return token_is_among(start, first, "begin");
    if (second.type == TOKEN_SYMBOL || second.type == TOKEN_END)
        return is_symbol(start, second, '*') || is_symbol(start, second, '(') ||
               is_symbol(start, second, '[');
    return strpbrk(start, ";(") != NULL || is_string(second) || strstr(start, "\nGO") != NULL ||
           token_is_among(start, second,
                          "table view index schema sequence role or unique materialized type "
                          "extension database");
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

/* A token, and the two before it. */
struct window {
    const char *sql;
    struct token before_last, last, token;
};

static bool starts_item(const char *sql, struct token token)
{
    return is_symbol(sql, token, '(') || is_symbol(sql, token, ',');
}

/* The second word of an item of a list, as in (name type, ...). */
static bool is_at_type(const struct window *at)
{
    const bool follows_name = at->last.type == TOKEN_WORD || at->last.type == TOKEN_QUOTED_NAME;
    return starts_item(at->sql, at->before_last) && follows_name &&
           !token_is_among(at->sql, at->last, "constraint like");
}

static const char *dialect_of_word(const struct window *at, bool was_parsed)
{
    const bool is_type = is_at_type(at);
    const bool may_be_keyword = !was_parsed && !starts_item(at->sql, at->last);
    for (size_t i = 0; i < LENGTH_OF(signs); i++) {
        if (is_type && token_is_among(at->sql, at->token, signs[i].types))
            return signs[i].dialect;
        if (may_be_keyword && token_is_among(at->sql, at->token, signs[i].words))
            return signs[i].dialect;
    }
    return NULL;
}

static bool has_line_to_itself(const struct window *at)
{
    const char *after = at->sql + at->token.end;
    const bool starts_line = at->token.start == 0 || memchr(at->sql + at->last.end, '\n',
                                                            at->token.start - at->last.end) != NULL;
    after += strspn(after, " \t");
    return starts_line && (*after == '\n' || *after == '\0');
}

/* What other systems' clients take for the end of a statement. */
static const char *dialect_of_delimiter(const struct window *at)
{
    const bool is_first = at->last.type == TOKEN_END;
    if (token_is_among(at->sql, at->token, "go") && has_line_to_itself(at))
        return SQL_SERVER;
    if (is_first && is_symbol(at->sql, at->token, '/') && has_line_to_itself(at))
        return ORACLE;
    return is_first && token_is_among(at->sql, at->token, "delimiter") ? MYSQL : NULL;
}

/* `name`, TABLE [name] and IDENTITY(1, 1). */
static const char *dialect_of_symbol(const struct window *at)
{
    const char *sql = at->sql;
    if (is_symbol(sql, at->token, '`'))
        return MYSQL;
    if (is_symbol(sql, at->token, '[') &&
        token_is_among(sql, at->last, "table use index view schema database into on"))
        return SQL_SERVER;
    if (is_symbol(sql, at->token, '(') && token_is_among(sql, at->last, "identity") &&
        token_after_space(sql, at->token.end).type == TOKEN_NUMBER)
        return SQL_SERVER;
    return NULL;
}

static struct window next_window(struct window at)
{
    return (struct window){at.sql, at.last, at.token, token_after_space(at.sql, at.token.end)};
}

const char *dialect_of_unparsed(const char *sql)
{
    for (struct window at = {sql, .token = token_after_space(sql, 0)}; at.token.type != TOKEN_END;
         at = next_window(at)) {
        const char *dialect = dialect_of_word(&at, false);
        if (dialect == NULL)
            dialect = dialect_of_symbol(&at);
        if (dialect == NULL)
            dialect = dialect_of_delimiter(&at);
        if (dialect != NULL)
            return dialect;
    }
    return NULL;
}

/* Only the types of a new table's columns can give it away. */
const char *dialect_of_parsed(const char *sql, size_t *foreign_lines)
{
    const struct token first = token_after_space(sql, 0);
    if (!token_is_among(sql, first, "create") ||
        !token_is_among(sql, token_after_space(sql, first.end), "table"))
        return NULL;
    const char *counted_line_end = sql;
    for (struct window at = {sql, .token = first}; at.token.type != TOKEN_END;
         at = next_window(at)) {
        if (token_is_among(sql, at.token, "as check"))
            return NULL; /* what follows is no list of columns */
        const char *dialect = dialect_of_word(&at, true);
        if (dialect == NULL || sql + at.token.start < counted_line_end)
            continue;
        counted_line_end = strchrnul(sql + at.token.start, '\n');
        ++*foreign_lines;
        if (*foreign_lines > 1)
            return dialect;
    }
    return NULL;
}

bool sql_cannot_make_names(const char *sql)
{
    const struct token first = token_after_space(sql, 0);
    const bool is_query = token_is_among(sql, first, "select with values");
    const bool is_setting = token_is_among(sql, first, "set reset");
    if (!is_query && !is_setting && !token_is_among(sql, first, HARMLESS_VERBS))
        return false;
    struct token last = first;
    for (struct token token = first; token.type != TOKEN_END;
         token = token_after_space(sql, token.end)) {
        const bool is_select_into = is_query && token_is_among(sql, token, "into") &&
                                    !token_is_among(sql, last, "insert merge");
        const bool starts_another = token_is_among(sql, token, "create alter drop") &&
                                    !token_is_among(sql, first, "grant revoke");
        if (is_select_into || starts_another ||
            (is_setting && token_is_among(sql, token, "search_path schema")))
            return false;
        last = token;
    }
    return true;
}
