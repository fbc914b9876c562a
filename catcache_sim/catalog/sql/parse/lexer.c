#include "catalog/sql/parse/lexer.h"

#include <string.h>

static bool is_letter(char character)
{
    const unsigned char byte = (unsigned char)character;
    return (byte | 0x20U) - 'a' < 26 || byte == '_' || byte >= 0x80;
}

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static bool is_space(char character)
{
    return character == ' ' || (character >= '\t' && character <= '\r');
}

static void continue_quoted(const char *text, struct token *token)
{
    const char quote = token->type == TOKEN_QUOTED_NAME ? '"' : '\'';
    const char *at = text + token->end;
    while (*at != '\0' && token->is_open) {
        const bool escapes = token->type == TOKEN_ESCAPE_STRING && *at == '\\' && at[1] != '\0';
        const bool is_pair = escapes || (*at == quote && at[1] == quote);
        token->is_open = is_pair || *at != quote;
        at += is_pair ? 2 : 1;
    }
    token->end = (size_t)(at - text);
}

static void continue_comment(const char *text, struct token *token)
{
    const char *at = text + token->end;
    while (*at != '\0' && token->depth > 0) {
        const bool opens = at[0] == '/' && at[1] == '*';
        const bool closes = at[0] == '*' && at[1] == '/';
        token->depth = token->depth + opens - closes;
        at += opens || closes ? 2 : 1;
    }
    token->is_open = token->depth > 0;
    token->end = (size_t)(at - text);
}

static void continue_dollar_string(const char *text, struct token *token)
{
    const char *at = strchrnul(text + token->end, '$');
    while (*at != '\0' && strncmp(at, text + token->start, token->tag_length) != 0)
        at = strchrnul(at + 1, '$');
    token->is_open = *at == '\0';
    token->end = (size_t)(at - text) + (token->is_open ? 0 : token->tag_length);
}

void token_continue(const char *text, struct token *token)
{
    if (token->type == TOKEN_COMMENT)
        continue_comment(text, token);
    else if (token->type == TOKEN_DOLLAR_STRING)
        continue_dollar_string(text, token);
    else
        continue_quoted(text, token);
}

static struct token opened(const char *text, enum token_type type, size_t start, size_t opening)
{
    struct token token = {.type = type,
                          .start = start,
                          .end = start + opening,
                          .is_open = true,
                          .depth = type == TOKEN_COMMENT,
                          .tag_length = type == TOKEN_DOLLAR_STRING ? opening : 0};
    token_continue(text, &token);
    return token;
}

/* 0 if this dollar sign opens no string. */
static size_t dollar_tag_length(const char *at)
{
    size_t length = 1;
    while (is_letter(at[length]) || (length > 1 && is_digit(at[length])))
        length++;
    return at[length] == '$' ? length + 1 : 0;
}

static struct token simple_token(const char *text, size_t start)
{
    const char *at = text + start;
    enum token_type type = TOKEN_SYMBOL;
    if (*at == '\0') {
        type = TOKEN_END;
    } else if (is_space(*at)) {
        for (type = TOKEN_SPACE; is_space(*at);)
            at++;
    } else if (at[0] == '-' && at[1] == '-') {
        type = TOKEN_LINE_COMMENT;
        at += strcspn(at, "\r\n");
    } else if (is_letter(*at)) {
        for (type = TOKEN_WORD; is_letter(*at) || is_digit(*at) || *at == '$';)
            at++;
    } else if (is_digit(*at)) {
        for (type = TOKEN_NUMBER; is_digit(*at) || is_letter(*at) || *at == '.';)
            at++;
    } else {
        at++;
    }
    return (struct token){.type = type, .start = start, .end = (size_t)(at - text)};
}

struct token token_at(const char *text, size_t start)
{
    const char *at = text + start;
    const size_t unicode = (at[0] | 0x20) == 'u' && at[1] == '&' ? 2 : 0;
    if (at[unicode] == '"' || at[unicode] == '\'')
        return opened(text, at[unicode] == '"' ? TOKEN_QUOTED_NAME : TOKEN_STRING, start,
                      unicode + 1);
    if ((at[0] | 0x20) == 'e' && at[1] == '\'')
        return opened(text, TOKEN_ESCAPE_STRING, start, 2);
    if (at[0] == '/' && at[1] == '*')
        return opened(text, TOKEN_COMMENT, start, 2);
    if (at[0] == '$' && dollar_tag_length(at) > 0)
        return opened(text, TOKEN_DOLLAR_STRING, start, dollar_tag_length(at));
    return simple_token(text, start);
}

struct token token_after_space(const char *text, size_t start)
{
    struct token token = token_at(text, start);
    while (is_filler(token))
        token = token_at(text, token.end);
    return token;
}

bool token_is_among(const char *text, struct token token, const char *words)
{
    if (token.type != TOKEN_WORD)
        return false;
    const size_t length = token.end - token.start;
    const char first = (char)(text[token.start] | 0x20);
    for (const char *word = words; *word != '\0';) {
        if (*word == first && strncasecmp(word, text + token.start, length) == 0 &&
            (word[length] == ' ' || word[length] == '\0'))
            return true;
        while (*word != '\0' && *word++ != ' ')
            continue;
    }
    return false;
}

size_t token_line_breaks(const char *text, struct token token)
{
    size_t breaks = 0;
    for (size_t at = token.start; at < token.end; at++)
        breaks += text[at] == '\n';
    return breaks;
}
