#include "catalog/sql/parse/tool_table.h"

#include "catalog/sql/parse/lexer.h"

static bool names_table_or_its_key(const char *sql, struct token token)
{
    const size_t quote = token.type == TOKEN_QUOTED_NAME && !token.is_open;
    const size_t start = token.start + quote + strspn(sql + token.start + quote, "_");
    return token_is_among(
        sql, (struct token){TOKEN_WORD, start, .end = token.end - quote},
        "efmigrationshistory ef_migrations_history migrationid migration_id schema_migrations "
        "flyway_schema_history schema_version schemaversions versioninfo databasechangelog "
        "alembic_version goose_db_version prisma_migrations");
}

static bool is_constant(struct token token)
{
    return (is_string(token) && !token.is_open) || token.type == TOKEN_NUMBER;
}

/* So that 1, '1' and $$1$$ are one value. */
static struct token without_quotes(const char *sql, struct token constant)
{
    if (constant.type == TOKEN_DOLLAR_STRING) {
        constant.start += constant.tag_length;
        constant.end -= constant.tag_length;
    } else if (is_string(constant)) {
        constant.start += strcspn(sql + constant.start, "'") + 1;
        constant.end--;
    }
    return constant;
}

void tool_table_follow(struct tool_table *table, const char *sql)
{
    struct token token = token_after_space(sql, 0);
    if (!token_is_among(sql, token, "insert copy"))
        return;
    bool is_the_table = false;
    while (token.type != TOKEN_END && !token_is_among(sql, token, "values select from")) {
        is_the_table |= names_table_or_its_key(sql, token);
        token = token_after_space(sql, token.end);
    }
    if (!is_the_table)
        return;
    table->has_rows = true;
    for (; token.type != TOKEN_END; token = token_after_space(sql, token.end)) {
        table->has_unknown_rows |= token_is_among(sql, token, "from");
        if (is_constant(token)) {
            const struct token value = without_quotes(sql, token);
            string_intern(&table->values, sql + value.start, value.end - value.start);
        }
    }
}

/* A guard that gives no value after WHERE may find any row. */
static bool may_find_row(const struct tool_table *table, const char *condition)
{
    bool is_in_where = false;
    bool gives_value = false;
    for (struct token token = token_after_space(condition, 0); token.type != TOKEN_END;
         token = token_after_space(condition, token.end)) {
        is_in_where |= token_is_among(condition, token, "where");
        if (!is_in_where || !is_constant(token))
            continue;
        const struct token value = without_quotes(condition, token);
        if (string_find(&table->values, condition + value.start, value.end - value.start) != NO_ID)
            return true;
        gives_value = true;
    }
    return gives_value ? table->has_unknown_rows : table->has_rows;
}

bool tool_table_guard_holds(const struct tool_table *table, const char *condition)
{
    const struct token first = token_after_space(condition, 0);
    struct token token = token_after_space(condition, first.end);
    if (!token_is_among(condition, first, "not") || !token_is_among(condition, token, "exists"))
        return false;
    bool asks_table = false;
    size_t brackets = 0;
    do {
        token = token_after_space(condition, token.end);
        brackets = brackets + is_symbol(condition, token, '(') - is_symbol(condition, token, ')');
        asks_table |= names_table_or_its_key(condition, token);
    } while (brackets > 0 && token.type != TOKEN_END);
    return asks_table && token_after_space(condition, token.end).type == TOKEN_END &&
           !may_find_row(table, condition);
}
