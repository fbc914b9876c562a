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

static inline size_t utf8_length_of_many(const uint32_t *code_points, size_t count)
{
    size_t length = 0;
    for (size_t i = 0; i < count; i++)
        length += utf8_length_of(code_points[i]);
    return length;
}

/*
 * Returns how many it decoded, before a zero byte or what is not UTF-8. A call costs as much as
 * a dozen characters, so a loop over every name should use this and not utf8_decode.
 */
size_t utf8_decode_many(const char *text, uint32_t *code_points, size_t most);

/* Returns the bytes taken, or 0 if they are not UTF-8. The text must end in a zero byte. */
static inline size_t utf8_decode(const char *text, uint32_t *code_point)
{
    *code_point = (unsigned char)*text;
    if (*code_point < 0x80)
        return 1;
    return utf8_decode_many(text, code_point, 1) == 1 ? utf8_length_of(*code_point) : 0;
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
