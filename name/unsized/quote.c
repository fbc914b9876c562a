/* From a stored name to SQL text. */
#include "pgname/unsized.h"

#include <string.h>

/* Declared first, because gperf would make it global. */
static const struct pgname_keyword_entry *find_keyword(const char *str, size_t len);

#include <keywords.inc> /* gperf's output for keywords.gperf */

pgname_keyword_category pgname_keyword(const char *word, size_t length)
{
    const struct pgname_keyword_entry *entry = find_keyword(word, length);
    switch (entry != NULL ? entry->catcode : 0) {
    case 'U':
        return PGNAME_KEYWORD_UNRESERVED;
    case 'C':
        return PGNAME_KEYWORD_COLUMN_NAME;
    case 'T':
        return PGNAME_KEYWORD_TYPE_OR_FUNCTION_NAME;
    case 'R':
        return PGNAME_KEYWORD_RESERVED;
    default:
        return PGNAME_NOT_A_KEYWORD;
    }
}

static bool needs_quotes(const char *name, size_t length)
{
    return length == 0 || (name[0] >= '0' && name[0] <= '9') ||
           strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_") != length ||
           pgname_keyword(name, length) > PGNAME_KEYWORD_UNRESERVED;
}

size_t pgname_quote(char *out, size_t size, const char *name)
{
    const size_t length = strlen(name);
    const bool quoted = needs_quotes(name, length);
    size_t needed = length + (quoted ? 2 : 0);
    for (size_t i = 0; i < length; i++)
        needed += name[i] == '"';
    if (needed >= size) {
        if (size > 0)
            *out = '\0';
        return needed;
    }

    if (quoted)
        *out++ = '"';
    for (size_t i = 0; i < length; i++) {
        if (name[i] == '"')
            *out++ = '"';
        *out++ = name[i];
    }
    if (quoted)
        *out++ = '"';
    *out = '\0';
    return needed;
}
