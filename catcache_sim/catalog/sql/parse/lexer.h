/* Finds where SQL's tokens end: enough to split statements and to see identifiers, and no more. */
#ifndef CATALOG_SQL_PARSE_LEXER_H
#define CATALOG_SQL_PARSE_LEXER_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

enum {
    MOST_STATEMENT_BYTES = 256 << 20
};

enum token_type {
    TOKEN_END,
    TOKEN_SPACE,
    TOKEN_LINE_COMMENT,
    TOKEN_COMMENT,
    TOKEN_WORD,
    TOKEN_QUOTED_NAME,
    TOKEN_STRING,
    TOKEN_ESCAPE_STRING,
    TOKEN_DOLLAR_STRING,
    TOKEN_NUMBER,
    TOKEN_SYMBOL /* one character */
};

/* Places are offsets, since the text may grow and move. */
struct token {
    enum token_type type;
    size_t start, end;
    bool is_open;      /* the text ended inside it */
    size_t depth;      /* of a comment: how many are open */
    size_t tag_length; /* of a dollar string */
};

struct token token_at(const char *text, size_t start);

/* For an open token, after whole lines were added to the text. */
void token_continue(const char *text, struct token *token);

/* The next that is no space or comment. */
struct token token_after_space(const char *text, size_t start);

/* `words` are in lower case, with spaces between them. */
bool token_is_among(const char *text, struct token token, const char *words);

static inline bool is_named(const char *name, const char *words)
{
    return name != NULL &&
           token_is_among(name, (struct token){.type = TOKEN_WORD, .end = strlen(name)}, words);
}

static inline bool is_symbol(const char *text, struct token token, char symbol)
{
    return token.type == TOKEN_SYMBOL && text[token.start] == symbol;
}

static inline bool is_filler(struct token token)
{
    return token.type == TOKEN_SPACE || token.type == TOKEN_LINE_COMMENT ||
           token.type == TOKEN_COMMENT;
}

static inline bool is_string(struct token token)
{
    return token.type == TOKEN_STRING || token.type == TOKEN_ESCAPE_STRING ||
           token.type == TOKEN_DOLLAR_STRING;
}

size_t token_line_breaks(const char *text, struct token token);

#endif
