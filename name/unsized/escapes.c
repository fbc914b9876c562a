/* The Unicode escapes of U&"...", as base_yylex and str_udeescape read them. */
#include "unsized/lexer.h"

#define SQL_SPACES " \t\n\r\f\v"

enum {
    FIRST_HIGH_SURROGATE = 0xd800,
    FIRST_LOW_SURROGATE = 0xdc00,
    SURROGATE_BITS = 10,
    FIRST_PAIRED_CODE_POINT = 0x10000,
    LAST_CODE_POINT = 0x10ffff
};

static void skip_space_and_comments(struct sql_text *sql)
{
    size_t depth = 0; /* comments nest */
    while (sql->at < sql->end) {
        if (sql_take(sql, "/*")) {
            depth++;
        } else if (depth > 0 && sql_take(sql, "*/")) {
            depth--;
        } else if (depth == 0 && sql_take(sql, "--")) {
            while (sql->at < sql->end && !is_one_of(*sql->at, "\n\r"))
                sql->at++;
        } else if (depth > 0 || is_one_of(*sql->at, SQL_SPACES)) {
            sql->at++;
        } else {
            return;
        }
    }
}

bool pgname_read_uescape(struct sql_text *sql, char *escape)
{
    struct sql_text clause = *sql;
    skip_space_and_comments(&clause);
    *escape = '\\';
    if (!sql_take(&clause, "uescape") || continues_identifier(sql_peek(clause, 0)))
        return true;

    skip_space_and_comments(&clause);
    const bool backslash_escapes = sql_take(&clause, "e'");
    const char *quote = !backslash_escapes && sql_peek(clause, 0) == '$' ? "$$" : "'";
    if (!backslash_escapes && !sql_take(&clause, quote))
        return false;
    if (backslash_escapes && sql_take(&clause, "\\") && sql_peek(clause, 0) != '\\')
        return false;
    *escape = sql_peek(clause, 0);
    if (*escape == '\0' || is_one_of(*escape, "0123456789abcdefABCDEF+'\"" SQL_SPACES))
        return false;
    clause.at++;
    if (!sql_take(&clause, quote))
        return false;
    *sql = clause;
    skip_space_and_comments(&clause);
    return sql_peek(clause, 0) != '\''; /* or else the string goes on */
}

/* XXXX or +XXXXXX. Zero if it is neither. */
static uint32_t read_code_point(struct sql_text *sql)
{
    const size_t digits = sql_take(sql, "+") ? 6 : 4;
    uint32_t code_point = 0;
    for (size_t i = 0; i < digits; i++) {
        const char digit = sql_peek(*sql, 0);
        if (!is_one_of(digit, "0123456789abcdefABCDEF"))
            return 0;
        const int value = digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10;
        code_point = code_point * 16 + (uint32_t)value;
        sql->at++;
    }
    return code_point;
}

static bool is_surrogate(uint32_t code_point, uint32_t first_of_its_half)
{
    return code_point >> SURROGATE_BITS == first_of_its_half >> SURROGATE_BITS;
}

/* unicode_to_utf8 */
static void write_utf8(char character[5], uint32_t code_point)
{
    static const unsigned char first_byte_marks[] = {0x00, 0xc0, 0xe0, 0xf0};
    const int following = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    character[following + 1] = '\0';
    for (int i = following; i > 0; i--, code_point >>= 6)
        character[i] = (char)(0x80 | (code_point & 0x3f));
    character[0] = (char)(first_byte_marks[following] | code_point);
}

pgname_status pgname_read_escape(struct sql_text *sql, char escape, pgname_encoding encoding,
                                 char character[5])
{
    if (sql_peek(*sql, 0) == escape) {
        character[0] = *sql->at++;
        character[1] = '\0';
        return PGNAME_OK;
    }
    uint32_t code_point = read_code_point(sql);
    if (is_surrogate(code_point, FIRST_HIGH_SURROGATE)) {
        if (sql_peek(*sql, 0) != escape)
            return PGNAME_BAD_ESCAPE;
        sql->at++;
        const uint32_t low = read_code_point(sql);
        if (!is_surrogate(low, FIRST_LOW_SURROGATE))
            return PGNAME_BAD_ESCAPE;
        const uint32_t high_bits = (code_point - FIRST_HIGH_SURROGATE) << SURROGATE_BITS;
        code_point = FIRST_PAIRED_CODE_POINT + high_bits + (low - FIRST_LOW_SURROGATE);
    }
    if (code_point == 0 || code_point > LAST_CODE_POINT ||
        is_surrogate(code_point, FIRST_LOW_SURROGATE))
        return PGNAME_BAD_ESCAPE;
    if (code_point > 127 && encoding != PGNAME_UTF8)
        return PGNAME_NEEDS_CONVERSION;
    write_utf8(character, code_point);
    return PGNAME_OK;
}
