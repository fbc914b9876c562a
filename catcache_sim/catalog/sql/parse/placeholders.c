/* A variable of psql or of a template stands for some name, so it is swapped for a short one. */
#include "catalog/sql/parse/parser.h"

#include "support/text_hash.h"

#include <ctype.h>

#define WORD_BYTES "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

enum {
    LONGEST_PLACEHOLDER = 100,
    LONGEST_KEPT_WORD = 11 /* so that no size cuts it */
};

/* Of ${name}, {{ any }}, @name@, :name or :"name"; 0 if none starts here. */
static size_t placeholder_length(const char *at, char before)
{
    size_t inner = 0;
    if (at[0] == '$' && at[1] == '{' && before != '$') {
        inner = strspn(at + 2, WORD_BYTES ".:-");
        return inner > 0 && at[2 + inner] == '}' ? inner + 3 : 0;
    }
    if (at[0] == '{' && at[1] == '{') {
        while (inner < LONGEST_PLACEHOLDER && strchr("{}'\n", at[2 + inner]) == NULL)
            inner++;
        return strncmp(at + 2 + inner, "}}", 2) == 0 ? inner + 4 : 0;
    }
    if (at[0] == '@' && isalpha((unsigned char)at[1]) && before != '@') {
        inner = strspn(at + 1, WORD_BYTES ":");
        return at[1 + inner] == '@' ? inner + 2 : 0;
    }
    if (at[0] != ':' || strchr(" \t\n(,.=_", before) == NULL)
        return 0;
    const bool is_quoted = at[1] == '"';
    inner = isdigit((unsigned char)at[1]) ? 0 : strspn(at + 1 + is_quoted, WORD_BYTES);
    const char after = at[1 + is_quoted + inner];
    if (inner == 0 || after == ']' || (is_quoted && after != '"'))
        return 0;
    return 1 + inner + (is_quoted ? 2 : 0);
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

const char *fill_placeholders(struct parse_context *context, const char *sql, bool *may_name_object)
{
    char *filled = NULL;
    size_t size;
    FILE *file = NULL;
    const char *copied = sql;
    for (const char *at = sql; (at = strpbrk(at, "${@:")) != NULL;) {
        const size_t length = placeholder_length(at, (char)(at > sql ? at[-1] : ' '));
        if (length > 0) {
            file = file != NULL ? file : must_have(open_memstream(&filled, &size));
            fwrite(copied, 1, (size_t)(at - copied), file);
            write_name(file, at, length);
            copied = at + length;
            *may_name_object |= at[length + (at[length] == '"')] != '.';
        }
        at += length > 0 ? length : 1;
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
