#include "audit/encoding.h"

#include "support/system/text.h"
#include "support/visible.h"

#include <ctype.h>
#include <endian.h>
#include <iconv.h>
#include <string.h>

enum {
    CODE_POINTS = 0x110000,
    NOT_ASKED_YET = UINT8_MAX
};

static const struct known_encoding {
    const char *name, *iconv_name; /* NULL if the bytes are stored as they come */
} known[] = {
    {"UTF8", NULL},
    {"SQL_ASCII", NULL},
    {"EUC_JP", "EUC-JP-MS"},
    {"EUC_JIS_2004", "EUC-JISX0213"},
    {"EUC_CN", "EUC-CN"},
    {"EUC_KR", "EUC-KR"},
    {"EUC_TW", "EUC-TW"},
    {"LATIN1", "ISO-8859-1"},
    {"LATIN2", "ISO-8859-2"},
    {"LATIN3", "ISO-8859-3"},
    {"LATIN4", "ISO-8859-4"},
    {"LATIN5", "ISO-8859-9"},
    {"LATIN6", "ISO-8859-10"},
    {"LATIN7", "ISO-8859-13"},
    {"LATIN8", "ISO-8859-14"},
    {"LATIN9", "ISO-8859-15"},
    {"LATIN10", "ISO-8859-16"},
    {"ISO_8859_5", "ISO-8859-5"},
    {"ISO_8859_6", "ISO-8859-6"},
    {"ISO_8859_7", "ISO-8859-7"},
    {"ISO_8859_8", "ISO-8859-8"},
    {"KOI8R", "KOI8-R"},
    {"KOI8U", "KOI8-U"},
    {"WIN866", "CP866"},
    {"WIN874", "CP874"},
    {"WIN1250", "CP1250"},
    {"WIN1251", "CP1251"},
    {"WIN1252", "CP1252"},
    {"WIN1253", "CP1253"},
    {"WIN1254", "CP1254"},
    {"WIN1255", "CP1255"},
    {"WIN1256", "CP1256"},
    {"WIN1257", "CP1257"},
    {"WIN1258", "CP1258"},
};

struct encoding {
    const struct known_encoding *known;
    iconv_t converter;
    uint8_t *widths; /* by code point; NULL without a converter */
};

/* As in the server, case and punctuation do not count: utf-8 is UTF8. */
static bool names_match(const char *left, const char *right)
{
    for (;; left++, right++) {
        left += strspn(left, "-_");
        right += strspn(right, "-_");
        if (toupper((unsigned char)*left) != *right || *left == '\0')
            return *left == *right;
    }
}

struct encoding *encoding_named(const char *name)
{
    struct encoding *encoding = allocate_for_good(1, sizeof *encoding);
    struct words names = {0};
    for (size_t i = 0; i < LENGTH_OF(known); i++) {
        words_add(&names, known[i].name);
        if (names_match(name, known[i].name))
            encoding->known = &known[i];
    }
    if (encoding->known == NULL)
        fail("unknown database encoding \"%s\"; the choices are %s", name,
             words_join(&names, ", "));
    if (encoding->known->iconv_name != NULL) {
        encoding->converter = iconv_open(encoding->known->iconv_name, "UTF-32LE");
        if ((intptr_t)encoding->converter == -1)
            fail("this system's iconv cannot convert to %s", encoding->known->iconv_name);
        encoding->widths = allocate_for_good(CODE_POINTS, 1);
        memset(encoding->widths, NOT_ASKED_YET, CODE_POINTS);
    }
    return encoding;
}

const char *encoding_name(const struct encoding *encoding)
{
    return encoding->known->name;
}

static bool cuts_anywhere(const struct encoding *encoding)
{
    return strcmp(encoding->known->name, "SQL_ASCII") == 0;
}

/* 0 if the encoding lacks the character. */
static uint8_t ask_iconv_for_width(iconv_t converter, uint32_t code_point)
{
    uint32_t character = htole32(code_point);
    char converted[16];
    char *in = (char *)&character;
    char *out = converted;
    size_t left = sizeof character;
    size_t room = sizeof converted;
    const bool exists = iconv(converter, &in, &left, &out, &room) == 0;
    iconv(converter, NULL, NULL, &out, &room); /* some hold a character back */
    return exists ? (uint8_t)(out - converted) : 0;
}

size_t character_width(struct encoding *encoding, uint32_t code_point)
{
    if (code_point < 0x80 || encoding->widths == NULL)
        return utf8_length_of(code_point);
    if (encoding->widths[code_point] == NOT_ASKED_YET)
        encoding->widths[code_point] = ask_iconv_for_width(encoding->converter, code_point);
    return encoding->widths[code_point];
}

uint32_t encoded_length(struct encoding *encoding, const char *text)
{
    if (encoding->widths == NULL)
        return (uint32_t)strlen(text);
    size_t length = 0;
    for (uint32_t code_point; *text != '\0';) {
        text += utf8_decode(text, &code_point);
        const size_t width = character_width(encoding, code_point);
        if (width == 0)
            return UNSTORABLE;
        length += width;
    }
    return (uint32_t)length;
}

size_t surviving_bytes(struct encoding *encoding, const char *text, size_t limit)
{
    if (encoding->widths == NULL)
        return cuts_anywhere(encoding) ? limit : whole_characters(text, limit);
    for (size_t kept = 0, length = 0;;) {
        uint32_t code_point;
        const size_t bytes = utf8_decode(text + kept, &code_point);
        length += character_width(encoding, code_point);
        if (length > limit)
            return kept;
        kept += bytes;
    }
}

size_t most_slack(struct encoding *encoding, const char *text)
{
    size_t widest = 1;
    for (uint32_t code_point; *text != '\0' && !cuts_anywhere(encoding);) {
        text += utf8_decode(text, &code_point);
        const size_t width = character_width(encoding, code_point);
        widest = width > widest ? width : widest;
    }
    return widest - 1;
}
