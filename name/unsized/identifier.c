/* From SQL text to a stored name. */
#include "unsized/lexer.h"

#include <ctype.h>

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

/* Keeps up to `datalen` bytes: one more than fits, so that a cut shows. */
struct scanned_name {
    char *bytes;
    size_t length, datalen;
};

static void keep_byte(struct scanned_name *name, char byte)
{
    if (name->length < name->datalen)
        name->bytes[name->length++] = byte;
}

/* Steps from just after the opening quote to just after the closing one. */
static bool find_closing_quote(struct sql_text *sql)
{
    while (sql_peek(*sql, 0) != '\0')
        if (*sql->at++ == '"' && !sql_take(sql, "\""))
            return true;
    return false;
}

static pgname_status scan_quoted(struct scanned_name *name, struct sql_text *sql, bool has_escapes,
                                 pgname_encoding encoding)
{
    struct sql_text inside = *sql;
    if (!find_closing_quote(sql))
        return PGNAME_UNTERMINATED_QUOTE;
    inside.end = sql->at - 1;
    if (inside.at == inside.end)
        return PGNAME_EMPTY_IDENTIFIER;
    char escape = '\0';
    if (has_escapes && !pgname_read_uescape(sql, &escape))
        return PGNAME_BAD_ESCAPE;

    while (inside.at < inside.end) {
        char character[5] = {*inside.at++};
        if (character[0] == '"') {
            inside.at++; /* it is doubled */
        } else if (character[0] == escape) {
            const pgname_status status = pgname_read_escape(&inside, escape, encoding, character);
            if (status != PGNAME_OK)
                return status;
        }
        for (const char *byte = character; *byte != '\0'; byte++)
            keep_byte(name, *byte);
    }
    return PGNAME_OK;
}

static bool starts_string_constant(struct sql_text sql)
{
    return (is_one_of(sql_peek(sql, 0), "bBeEnNxX") && sql_peek(sql, 1) == '\'') ||
           sql_take(&sql, "u&'");
}

static pgname_status scan_unquoted(struct scanned_name *name, struct sql_text *sql,
                                   pgname_encoding encoding)
{
    if (!starts_identifier(sql_peek(*sql, 0)) || starts_string_constant(*sql))
        return PGNAME_NOT_AN_IDENTIFIER;
    while (continues_identifier(sql_peek(*sql, 0)))
        keep_byte(name, *sql->at++);
    pgname_fold(name->bytes, name->length, encoding);
    return PGNAME_OK;
}

pgname_status pgname_parse_identifier(char *name, size_t datalen, const char *sql, size_t length,
                                      pgname_encoding encoding, pgname_identifier *found)
{
    if (datalen == 0)
        return PGNAME_TOO_LONG;
    if (length == 0)
        sql = ""; /* it may be NULL */
    struct sql_text rest = {sql, sql + length};
    struct scanned_name scanned = {.bytes = name, .datalen = datalen};
    const bool has_escapes = sql_take(&rest, "u&\"");
    const bool quoted = has_escapes || sql_take(&rest, "\"");
    const pgname_status status = quoted ? scan_quoted(&scanned, &rest, has_escapes, encoding)
                                        : scan_unquoted(&scanned, &rest, encoding);
    if (status != PGNAME_OK)
        scanned.length = 0;
    if (status == PGNAME_UNTERMINATED_QUOTE)
        rest.at = sql;

    const size_t kept = pgname_clip(name, scanned.length, datalen - 1, encoding);
    memset(name + kept, 0, datalen - kept);
    if (found != NULL)
        *found = (pgname_identifier){.consumed = (size_t)(rest.at - sql),
                                     .quoted = quoted,
                                     .truncated = scanned.length == datalen};
    return status;
}
