/* From SQL text to a stored name. Unicode escapes (U&"...") are left out. */
#include "pgname/unsized.h"

#include <ctype.h>
#include <string.h>

void pgname_fold(char *text, size_t length, pgname_encoding encoding)
{
    for (size_t i = 0; i < length; i++) {
        const unsigned char byte = (unsigned char)text[i];
        if (byte >= 'A' && byte <= 'Z')
            text[i] = (char)(byte - 'A' + 'a');
        else if (byte > 127 && encoding == PGNAME_SINGLE_BYTE)
            text[i] = (char)tolower(byte);
    }
}

static bool starts_identifier(char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '_' ||
           (unsigned char)byte > 127;
}

static bool continues_identifier(char byte)
{
    return starts_identifier(byte) || (byte >= '0' && byte <= '9') || byte == '$';
}

/* Both scanners keep up to `datalen` bytes: one more than fits, so that a cut shows. */
static pgname_status scan_quoted(char *name, size_t datalen, size_t *kept, const char *sql,
                                 size_t length, size_t *consumed)
{
    for (size_t at = 1; at < length && sql[at] != '\0'; at++) {
        if (sql[at] == '"' && (++at == length || sql[at] != '"')) {
            *consumed = at;
            return at == 2 ? PGNAME_EMPTY_IDENTIFIER : PGNAME_OK;
        }
        if (*kept < datalen)
            name[(*kept)++] = sql[at];
    }
    return PGNAME_UNTERMINATED_QUOTE;
}

static pgname_status scan_unquoted(char *name, size_t datalen, size_t *kept, const char *sql,
                                   size_t length, size_t *consumed)
{
    if (length == 0 || !starts_identifier(sql[0]))
        return PGNAME_NOT_AN_IDENTIFIER;
    while (*consumed < length && continues_identifier(sql[*consumed]))
        ++*consumed;
    *kept = *consumed < datalen ? *consumed : datalen;
    memcpy(name, sql, *kept);
    return PGNAME_OK;
}

pgname_status pgname_parse_identifier(char *name, size_t datalen, const char *sql, size_t length,
                                      pgname_encoding encoding, pgname_identifier *found)
{
    if (datalen == 0)
        return PGNAME_TOO_LONG;
    pgname_identifier identifier = {.quoted = length > 0 && sql[0] == '"'};
    size_t kept = 0;
    const pgname_status status =
        identifier.quoted ? scan_quoted(name, datalen, &kept, sql, length, &identifier.consumed)
                          : scan_unquoted(name, datalen, &kept, sql, length, &identifier.consumed);
    if (status != PGNAME_OK)
        kept = 0;
    if (!identifier.quoted)
        pgname_fold(name, kept, encoding);
    identifier.truncated = kept == datalen;
    kept = pgname_clip(name, kept, datalen - 1, encoding);
    memset(name + kept, 0, datalen - kept);
    if (found != NULL)
        *found = identifier;
    return status;
}
