#include "support/visible.h"

#include <stdio.h>
#include <string.h>

size_t utf8_decode_long(const char *text, uint32_t *code_point)
{
    const unsigned char *bytes = (const unsigned char *)text;
    *code_point = bytes[0];
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4)
        return 0;
    const size_t length = 2U + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t value = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        value = value << 6 | (bytes[i] & 0x3fU);
    }
    *code_point = value;
    const bool surrogate = value >= 0xd800 && value <= 0xdfff;
    const bool is_shortest_form = utf8_length_of(value) == length;
    return is_shortest_form && value <= 0x10ffff && !surrogate ? length : 0;
}

size_t utf8_valid_length(const char *text)
{
    const char *at = text;
    for (;;) {
        while ((signed char)*at > 0)
            at++;
        uint32_t code_point;
        const size_t taken = *at == '\0' ? 0 : utf8_decode(at, &code_point);
        if (taken == 0)
            return (size_t)(at - text);
        at += taken;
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
