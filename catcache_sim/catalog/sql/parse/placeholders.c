/* A variable of psql or of a template stands for some name, so it is swapped for a short one. */
#include "catalog/sql/parse/parser.h"

#include "support/text_hash.h"

#include <ctype.h>

#define WORD_BYTES "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

enum {
    LONGEST_PLACEHOLDER = 100,
    LONGEST_KEPT_WORD = 11 /* so that no size cuts it */
};

/* Each of these takes the start of one form, and gives its length; or 0 if it is no placeholder. */

/* ${name} */
static size_t dollar_form_length(const char *at)
{
    const size_t inner = strspn(at + 2, WORD_BYTES ".:-");
    return inner > 0 && at[2 + inner] == '}' ? inner + 3 : 0;
}

/* {{ anything }} */
static size_t brace_form_length(const char *at)
{
    size_t inner = 0;
    while (inner < LONGEST_PLACEHOLDER && strchr("{}'\n", at[2 + inner]) == NULL)
        inner++;
    return strncmp(at + 2 + inner, "}}", 2) == 0 ? inner + 4 : 0;
}

/* @name@ */
static size_t at_form_length(const char *at)
{
    const size_t inner = strspn(at + 1, WORD_BYTES ":");
    return at[1 + inner] == '@' ? inner + 2 : 0;
}

/* :name or :"name", but not the end of an array's slice. */
static size_t colon_form_length(const char *at)
{
    if (at[1] == '"') {
        const size_t inner = strspn(at + 2, WORD_BYTES);
        return inner > 0 && at[2 + inner] == '"' ? inner + 3 : 0;
    }
    const size_t inner = strspn(at + 1, WORD_BYTES);
    return inner > 0 && !isdigit((unsigned char)at[1]) && at[1 + inner] != ']' ? inner + 1 : 0;
}

static size_t placeholder_length(const char *at, char before)
{
    static const char before_variable[] = " \t\n(,.=_";
    if (at[0] == '$' && at[1] == '{' && before != '$')
        return dollar_form_length(at);
    if (at[0] == '{' && at[1] == '{')
        return brace_form_length(at);
    if (at[0] == '@' && isalpha((unsigned char)at[1]) && before != '@')
        return at_form_length(at);
    if (at[0] == ':' && strchr(before_variable, before) != NULL)
        return colon_form_length(at);
    return 0;
}

/* One that a dot follows, perhaps after a closing quote, is a schema. */
static bool is_qualifier(const char *after)
{
    return after[0] == '.' || (after[0] == '"' && after[1] == '.');
}

/* By its word, or else by a hash of its words. */
static void write_name(FILE *file, const char *at, size_t length)
{
    char words[LONGEST_PLACEHOLDER];
    size_t count = 0;
    for (size_t i = 0; i < length && count < sizeof words; i++)
        if (strchr(WORD_BYTES, at[i]) != NULL)
            words[count++] = at[i];
    if (count <= LONGEST_KEPT_WORD)
        fprintf(file, PLACEHOLDER "%.*s", (int)count, words);
    else
        fprintf(file, PLACEHOLDER "%06x", text_hash(words, count, 0) & 0xffffff);
}

const char *placeholders_fill(struct parse_context *context, const char *sql, bool *may_name_object)
{
    char *filled = NULL;
    size_t size;
    FILE *file = NULL;
    const char *copied = sql;
    for (const char *at = sql; (at = strpbrk(at, "${@:")) != NULL;) {
        const size_t length = placeholder_length(at, (char)(at > sql ? at[-1] : ' '));
        if (length == 0) {
            at++;
            continue;
        }
        if (file == NULL)
            file = must_have(open_memstream(&filled, &size));
        fwrite(copied, 1, (size_t)(at - copied), file);
        write_name(file, at, length);
        at += length;
        copied = at;
        *may_name_object |= !is_qualifier(at);
    }
    if (file == NULL)
        return sql;
    if (fputs(copied, file) < 0 || fclose(file) != 0)
        fail("out of memory");
    context->has_placeholders = true;
    sql = region_text(&context->history.memory, filled, size);
    free(filled);
    return sql;
}
