#include "catalog/sql/parse/constants.h"

#include "catalog/sql/parse/lexer.h"
#include "support/system/text.h"

static bool is_plain_string(const char *sql, struct token token)
{
    return token.type == TOKEN_STRING && sql[token.start] == '\'' && !token.is_open;
}

/* What is joined to the end of the string, if anything is. */
static struct token next_operand(const char *sql, struct token string, bool is_in_concat)
{
    const struct token next = token_after_space(sql, string.end);
    if (starts_with(sql + next.start, "||"))
        return token_after_space(sql, next.start + strlen("||"));
    return is_in_concat && is_symbol(sql, next, ',') ? token_after_space(sql, next.end) : next;
}

/* Writes the string and those that are joined to it, and makes the token the last of them. */
static char *write_joined(char *end, const char *sql, struct token *string, bool is_in_concat)
{
    size_t line_breaks = 0;
    end = mempcpy(end, sql + string->start, string->end - string->start);
    for (struct token next; is_plain_string(sql, next = next_operand(sql, *string, is_in_concat));
         *string = next) {
        for (size_t at = string->end; at < next.start; at++)
            line_breaks += sql[at] == '\n';
        end = mempcpy(end - 1, sql + next.start + 1, next.end - next.start - 1);
    }
    memset(end, '\n', line_breaks);
    return end + line_breaks;
}

char *constants_join(const char *sql)
{
    char *joined = allocate_zeroed(strlen(sql) + 1, 1);
    char *end = joined;
    long depth = 0;
    long concat_depth = 0; /* of the arguments of the latest concat; or 0 after its end */
    for (struct token token = token_at(sql, 0); token.type != TOKEN_END;
         token = token_at(sql, token.end)) {
        if (token_is_among(sql, token, "concat"))
            concat_depth = depth + 1;
        if (is_symbol(sql, token, ')') && depth <= concat_depth)
            concat_depth = 0;
        depth += is_symbol(sql, token, '(') - is_symbol(sql, token, ')');
        if (is_plain_string(sql, token))
            end = write_joined(end, sql, &token, concat_depth > 0 && depth == concat_depth);
        else
            end = mempcpy(end, sql + token.start, token.end - token.start);
    }
    return joined;
}
