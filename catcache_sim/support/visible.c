#include "support/visible.h"

#include <iconv.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_SEQUENCE = 4,
    LAST_CODE_POINT = 0x10ffff /* iconv goes on to 31 bits */
};

_Static_assert(sizeof(wchar_t) == sizeof(uint32_t), "a wchar_t is taken for a code point");

/* This conversion is built into the C library, and unlike mbrtowc it needs no locale. */
size_t utf8_decode_many(const char *text, uint32_t *code_points, size_t most)
{
    static iconv_t converter;
    if (converter == NULL)
        converter = iconv_open("WCHAR_T", "UTF-8");
    char *in = (char *)text;
    char *out = (char *)code_points;
    size_t left = strnlen(text, LONGEST_SEQUENCE * most);
    size_t room = most * sizeof *code_points;
    iconv(converter, &in, &left, &out, &room);
    const size_t converted = most - room / sizeof *code_points;
    size_t count = 0;
    while (count < converted && code_points[count] <= LAST_CODE_POINT)
        count++;
    return count;
}

size_t utf8_valid_length(const char *text)
{
    const char *at = text;
    for (;;) {
        while ((signed char)*at > 0)
            at++;
        uint32_t code_points[256];
        const size_t count =
            *at == '\0'
                ? 0
                : utf8_decode_many(at, code_points, sizeof code_points / sizeof *code_points);
        if (count == 0)
            return (size_t)(at - text);
        at += utf8_length_of_many(code_points, count);
    }
}

bool is_control_character(uint32_t code_point)
{
    const bool breaks_or_reorders = (code_point >= 0x2028 && code_point <= 0x202e) ||
                                    (code_point >= 0x2066 && code_point <= 0x2069);
    return code_point < 0x20 || (code_point >= 0x7f && code_point <= 0x9f) || breaks_or_reorders;
}

static inline unsigned char is_suspect(unsigned char byte)
{
    return (byte < ' ') | (byte == '"') | (byte == '\\') | (byte == 0x7f) | (byte == 0xc2) |
           (byte == 0xe2);
}

bool is_plain_text(const char *text, size_t length)
{
    enum {
        STRIDE = 16
    }; /* a fixed count, so that the compiler uses vectors */
    const unsigned char *bytes = (const unsigned char *)text;
    unsigned char suspect[STRIDE] = {0};
    unsigned char any = 0;
    size_t at = 0;
    for (; at + STRIDE <= length; at += STRIDE)
        for (size_t i = 0; i < STRIDE; i++)
            suspect[i] |= is_suspect(bytes[at + i]);
    for (size_t i = 0; i < STRIDE; i++)
        any |= suspect[i];
    for (; at < length; at++)
        any |= is_suspect(bytes[at]);
    return any == 0;
}

size_t visible_character(const char *text, char shown[VISIBLE_SIZE])
{
    uint32_t code_point;
    const size_t taken = utf8_decode(text, &code_point);
    if (taken == 0 || (taken == 1 && is_control_character(code_point))) {
        snprintf(shown, VISIBLE_SIZE, "\\x%02x", (unsigned char)*text);
        return 1;
    }
    if (is_control_character(code_point)) {
        snprintf(shown, VISIBLE_SIZE, "\\u%04x", code_point & 0xffff);
    } else {
        memcpy(shown, text, taken);
        shown[taken] = '\0';
    }
    return taken;
}
