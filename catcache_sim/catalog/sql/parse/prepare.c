/*
 * Readies a statement for libpg_query: swaps long identifiers for stand-ins, drops comments and
 * rows of constants, and checks the limits that keep the parser's stack and memory small.
 */
#include "catalog/sql/parse/parser.h"

#include "catalog/sql/parse/lexer.h"

#include <pgname/unsized.h>
#include <stdio.h>

/* The parser and what reads its tree are recursive, and take a hundred bytes for each byte. */
enum {
    MOST_TOKENS = 1000000,
    MOST_BRACKETS = 500,
    MOST_CHAINED = 10000
};

/* For each open bracket, a bound on the height of its tree. Operators pile up on operands. */
struct nesting {
    size_t brackets, tokens, joins;
    struct level {
        size_t operators, tallest_operand; /* since the last comma */
        size_t height;
    } levels[MOST_BRACKETS + 2];
};

static size_t larger(size_t one, size_t other)
{
    return one > other ? one : other;
}

static bool is_operator(const char *sql, struct token token)
{
    return token.type == TOKEN_SYMBOL ||
           token_is_among(sql, token,
                          "is isnull notnull not collate at operator case in any some like ilike");
}

static void follow_nesting(struct nesting *nesting, const char *sql, struct token token)
{
    struct level *level = &nesting->levels[nesting->brackets];
    nesting->tokens++;
    if (is_symbol(sql, token, '(') || is_symbol(sql, token, '[')) {
        nesting->brackets++;
        level++;
        *level = (struct level){0};
    } else if ((is_symbol(sql, token, ')') || is_symbol(sql, token, ']')) &&
               nesting->brackets > 0) {
        const size_t inner_height = level->height;
        nesting->brackets--;
        level--;
        level->tallest_operand = larger(level->tallest_operand, inner_height);
    } else if (is_symbol(sql, token, ',')) {
        level->operators = 0;
        level->tallest_operand = 0;
    } else if (is_operator(sql, token)) {
        level->operators++;
    } else if (token_is_among(sql, token, "union intersect except join")) {
        nesting->joins++;
    }
    level->height = larger(level->height, level->operators + level->tallest_operand);
}

static const char *limit_passed(const struct nesting *nesting)
{
    if (nesting->brackets > MOST_BRACKETS)
        return "the statement passes the limit of 500 nested brackets";
    if (nesting->levels[nesting->brackets].height + nesting->joins > MOST_CHAINED)
        return "the statement passes the limit of 10,000 operators, joins or unions in a row";
    if (nesting->tokens > MOST_TOKENS)
        return "the statement passes the limit of a million tokens";
    return NULL;
}

static void append(struct prepared *prepared, const char *text, size_t length)
{
    if (prepared->length + length + 1 > prepared->capacity)
        prepared->text =
            grow_array(prepared->text, &prepared->capacity, prepared->length + length + 1, 1);
    memcpy(prepared->text + prepared->length, text, length);
    prepared->length += length;
    prepared->text[prepared->length] = '\0';
}

char *token_long_identifier(const char *sql, struct token *token)
{
    enum {
        ROOM_FOR_UESCAPE = 200
    };
    const size_t length = token->end - token->start;
    if (token->type != TOKEN_WORD && token->type != TOKEN_QUOTED_NAME)
        return NULL;
    const char *start = sql + token->start;
    const bool could_pass_for_stand_in =
        token->type == TOKEN_QUOTED_NAME && (*start != '"' || start[1] == STAND_IN_MARK);
    if ((length < PGNAME_SMALLEST_DATALEN && !could_pass_for_stand_in) ||
        token_is_among(sql, *token, "current_timestamp"))
        return NULL;
    char *name = allocate_zeroed(length + 1, 1);
    pgname_identifier found;
    if (pgname_parse_identifier(name, length + 1, start, strnlen(start, length + ROOM_FOR_UESCAPE),
                                PGNAME_UTF8, &found) != PGNAME_OK) {
        free(name);
        return NULL;
    }
    token->end = token->start + found.consumed;
    return name;
}

/*
 * Rows of constants say nothing about names, and may run to megabytes. From a comma after a row of
 * VALUES, returns the end of the next row if it is one, or else 0.
 */
static size_t end_of_plain_row(const char *sql, struct token comma)
{
    struct token token = token_after_space(sql, comma.end);
    if (!is_symbol(sql, token, '('))
        return 0;
    for (size_t depth = 1; depth > 0;) {
        token = token_after_space(sql, token.end);
        const bool is_name = token.type == TOKEN_WORD || token.type == TOKEN_QUOTED_NAME;
        if (token.type == TOKEN_END ||
            (is_name && token.end - token.start >= PGNAME_SMALLEST_DATALEN))
            return 0;
        depth = depth + is_symbol(sql, token, '(') - is_symbol(sql, token, ')');
    }
    return token.end;
}

static void append_token(struct history *history, struct prepared *prepared, struct place place,
                         const char *sql, struct token *token)
{
    char *identifier = token_long_identifier(sql, token);
    if (identifier != NULL) {
        char stand_in[32];
        snprintf(stand_in, sizeof stand_in, " \"%c%zu\" ", STAND_IN_MARK,
                 prepared->identifiers.count);
        append(prepared, stand_in, strlen(stand_in));
        history_add_name(history, &prepared->identifiers,
                         (struct name){history_keep_text(history, identifier), place.line});
        free(identifier);
    } else if (is_symbol(sql, *token, ':') && sql[token->end] == '\'') {
        append(prepared, " ", 1); /* :'name' is a string, whatever it holds */
    } else {
        append(prepared, sql + token->start, token->end - token->start);
    }
}

struct prepared prepare_statement(struct history *history, struct place place, const char *sql)
{
    struct prepared prepared = {.body_line = place.line};
    append(&prepared, "", 0);
    struct nesting nesting; /* too large to clear for each statement */
    nesting.brackets = nesting.tokens = nesting.joins = 0;
    nesting.levels[0] = (struct level){0};
    size_t longest_string = 0;
    size_t rows_depth = SIZE_MAX; /* the brackets that are open around the rows of a VALUES */
    for (struct token token = token_at(sql, 0); token.type != TOKEN_END && prepared.fault == NULL;
         token = token_at(sql, token.end)) {
        const size_t row_end = nesting.brackets == rows_depth && is_symbol(sql, token, ',')
                                   ? end_of_plain_row(sql, token)
                                   : 0;
        if (row_end > 0) {
            token.end = row_end;
        } else if (is_filler(token)) {
            append(&prepared, token_line_breaks(sql, token) > 0 ? "\n" : " ", 1);
        } else {
            follow_nesting(&nesting, sql, token);
            prepared.fault = limit_passed(&nesting);
            if (token.type == TOKEN_WORD && nesting.brackets <= rows_depth)
                rows_depth = token_is_among(sql, token, "values") ? nesting.brackets : SIZE_MAX;
            if (nesting.brackets < rows_depth)
                rows_depth = SIZE_MAX;
            if (is_string(token) && token.end - token.start > longest_string) {
                longest_string = token.end - token.start;
                prepared.body_line = place.line;
            }
            append_token(history, &prepared, place, sql, &token);
        }
        place.line += (uint32_t)token_line_breaks(sql, token);
    }
    return prepared;
}
