/* What identifier.c and escapes.c share: a place in SQL text, and the lexer's classes of bytes. */
#ifndef PGNAME_LEXER_H
#define PGNAME_LEXER_H

#include "pgname/unsized.h"

#include <string.h>

/* The SQL that is still to be read. */
struct sql_text {
    const char *at, *end;
};

/* Zero past the end. */
static inline char sql_peek(struct sql_text sql, size_t ahead)
{
    if ((size_t)(sql.end - sql.at) <= ahead)
        return '\0';
    return sql.at[ahead];
}

/* Steps over `wanted` if it comes next, in either case. It is given in lower case. */
static inline bool sql_take(struct sql_text *sql, const char *wanted)
{
    const size_t length = strlen(wanted);
    for (size_t i = 0; i < length; i++) {
        char byte = sql_peek(*sql, i);
        pgname_fold(&byte, 1, PGNAME_UTF8);
        if (byte != wanted[i])
            return false;
    }
    sql->at += length;
    return true;
}

static inline bool is_one_of(char byte, const char *bytes)
{
    return byte != '\0' && strchr(bytes, byte) != NULL;
}

static inline bool starts_identifier(char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '_' ||
           (unsigned char)byte > 127;
}

static inline bool continues_identifier(char byte)
{
    return starts_identifier(byte) || (byte >= '0' && byte <= '9') || byte == '$';
}

/* Reads the UESCAPE clause, if one comes next. False if it is not valid. */
__attribute__((visibility("hidden"))) bool pgname_read_uescape(struct sql_text *sql, char *escape);

/* Reads what follows an escape character, and gives the character that it stands for. */
__attribute__((visibility("hidden"))) pgname_status
pgname_read_escape(struct sql_text *sql, char escape, pgname_encoding encoding, char character[5]);

#endif
