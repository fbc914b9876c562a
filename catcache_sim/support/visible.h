/* UTF-8, and showing users' text so that it cannot steer a terminal or reorder a line. */
#ifndef SUPPORT_VISIBLE_H
#define SUPPORT_VISIBLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum {
    VISIBLE_SIZE = 8
};

static inline size_t utf8_length_of(uint32_t code_point)
{
    if (code_point < 0x80)
        return 1;
    if (code_point < 0x800)
        return 2;
    return code_point < 0x10000 ? 3 : 4;
}

size_t utf8_decode_long(const char *text, uint32_t *code_point);

/* Returns the bytes taken, or 0 if they are not UTF-8. The text must end in a zero byte. */
static inline size_t utf8_decode(const char *text, uint32_t *code_point)
{
    const unsigned char *bytes = (const unsigned char *)text;
    *code_point = bytes[0];
    if (bytes[0] < 0x80)
        return 1;
    if (bytes[0] < 0xc2 || bytes[0] >= 0xe0 || (bytes[1] & 0xc0) != 0x80)
        return utf8_decode_long(text, code_point);
    *code_point = (bytes[0] & 0x1fU) << 6 | (bytes[1] & 0x3fU);
    return 2;
}

/* How much of the text, which must end in a zero byte, is valid and free of zero bytes. */
size_t utf8_valid_length(const char *text);

bool is_control_character(uint32_t code_point);

/* A quick test that most UTF-8 passes, and none with a control character, quote or backslash. */
bool is_plain_text(const char *text, size_t length);

/* Copies one character, or spells it as \xNN or \uNNNN. Returns the bytes taken. */
size_t visible_character(const char *text, char shown[VISIBLE_SIZE]);

/* What the writer and the reader of CSV must agree on, so that no spreadsheet runs a name. */

/*
 * Whether a spreadsheet would take the text, less any leading apostrophes, for a formula. Such text
 * is written with one more apostrophe in front, which the reader removes.
 */
static inline bool resembles_formula(const char *text)
{
    while (*text == '\'')
        text++;
    return *text != '\0' && strchr("=+-@\t\r", *text) != NULL;
}

#endif
