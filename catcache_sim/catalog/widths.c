#include "catalog/widths.h"

#include "input/source.h"
#include "support/system/text.h"
#include "support/visible.h"

#include <endian.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

enum {
    CODE_POINTS = 0x110000,
    NOT_ASKED_YET = UINT8_MAX
};

struct encoding {
    const struct server_encoding *known;
    bool cuts_anywhere;
    iconv_t converter;
    uint8_t *widths;   /* by code point; NULL if the bytes are those of UTF-8 */
    uint32_t *decoded; /* the text that is being measured */
    size_t decoded_capacity;
};

static const struct server_encoding *required_encoding(const char *name)
{
    const struct server_encoding *found = find_server_encoding(name);
    if (found != NULL)
        return found;
    struct words names = {0};
    for (const struct server_encoding *known = server_encodings; known->name != NULL; known++)
        words_add(&names, known->name);
    fail("unknown database encoding \"%s\"; the choices are %s", name, words_join(&names, ", "));
}

struct encoding *encoding_named(const char *name, const char *file_encoding)
{
    struct encoding *encoding = allocate_for_good(1, sizeof *encoding);
    encoding->known = required_encoding(name);
    encoding->cuts_anywhere = strcmp(encoding->known->name, "SQL_ASCII") == 0;
    const char *stored = encoding->known->iconv_name;
    /* No client can send UTF-16, so such a file would arrive as UTF-8. */
    if (encoding->cuts_anywhere && file_encoding != NULL &&
        strncasecmp(file_encoding, "UTF", 3) != 0 && strncasecmp(file_encoding, "UCS", 3) != 0)
        stored = file_encoding;
    if (stored != NULL) {
        encoding->converter = iconv_open(stored, "UTF-32LE");
        if ((intptr_t)encoding->converter == -1)
            fail("this system's iconv cannot convert to %s", stored);
        encoding->widths = allocate_for_good(CODE_POINTS, 1);
        memset(encoding->widths, NOT_ASKED_YET, CODE_POINTS);
    }
    return encoding;
}

const char *encoding_name(const struct encoding *encoding)
{
    return encoding->known->name;
}

enum {
    MOST_CONVERTED = 16
};

/* Returns the length, or 0 if iconv lacks the character. */
static size_t convert(iconv_t converter, uint32_t code_point, char converted[MOST_CONVERTED])
{
    uint32_t character = htole32(code_point);
    char *in = (char *)&character;
    char *out = converted;
    size_t left = sizeof character;
    size_t room = MOST_CONVERTED;
    const bool exists = iconv(converter, &in, &left, &out, &room) == 0;
    iconv(converter, NULL, NULL, &out, &room); /* some hold a character back */
    return exists ? (size_t)(out - converted) : 0;
}

static size_t work_out_width(const struct encoding *encoding, uint32_t code_point)
{
    char converted[MOST_CONVERTED];
    const size_t length = convert(encoding->converter, code_point, converted);
    return encoding->cuts_anywhere
               ? length
               : encoding_server_width(encoding->known->name, code_point, converted, length);
}

size_t encoding_character_width(struct encoding *encoding, uint32_t code_point)
{
    if (code_point < 0x80 || encoding->widths == NULL)
        return utf8_length_of(code_point);
    if (encoding->widths[code_point] == NOT_ASKED_YET)
        encoding->widths[code_point] = (uint8_t)work_out_width(encoding, code_point);
    return encoding->widths[code_point];
}

const uint32_t *encoding_decode(struct encoding *encoding, const char *text)
{
    const size_t most = strlen(text);
    if (most >= encoding->decoded_capacity) {
        encoding->decoded_capacity = 2 * most + 1;
        free(encoding->decoded);
        encoding->decoded =
            must_have(malloc(encoding->decoded_capacity * sizeof *encoding->decoded));
    }
    encoding->decoded[utf8_decode_many(text, encoding->decoded, most)] = 0;
    return encoding->decoded;
}

/* Returns the width of the stored character at the start of the text, and moves past it. */
static size_t take_character(struct encoding *encoding, const uint32_t **text)
{
    const uint32_t code_point = *(*text)++;
    if (code_point < 0x80)
        return 1;
    if (!encoding_stores_as_one(encoding->known->name, code_point, **text))
        return encoding_character_width(encoding, code_point);
    ++*text;
    return 2;
}

uint32_t encoded_length(struct encoding *encoding, const char *text)
{
    if (encoding->widths == NULL)
        return (uint32_t)strlen(text);
    size_t length = 0;
    for (const uint32_t *rest = encoding_decode(encoding, text); *rest != 0;) {
        const size_t width = take_character(encoding, &rest);
        if (width == 0)
            return UNSTORABLE;
        length += width;
    }
    return (uint32_t)length;
}

/* After the whole characters that fit a limit. */
struct cut {
    size_t bytes;       /* of those, in UTF-8 */
    size_t unused;      /* of the limit */
    uint32_t following; /* the first code point that does not fit, or 0 */
};

static struct cut cut_at(struct encoding *encoding, const char *text, size_t limit)
{
    const uint32_t *start = encoding_decode(encoding, text);
    const uint32_t *end = start;
    for (const uint32_t *next = start; *end != 0; end = next) {
        const size_t width = take_character(encoding, &next);
        if (width > limit)
            break;
        limit -= width;
    }
    return (struct cut){utf8_length_of_many(start, (size_t)(end - start)), limit, *end};
}

size_t encoding_surviving_bytes(struct encoding *encoding, const char *text, size_t limit)
{
    if (encoding->widths == NULL)
        return encoding->cuts_anywhere ? limit : whole_characters(text, limit);
    return cut_at(encoding, text, limit).bytes;
}

uint32_t encoding_surviving_fragment(struct encoding *encoding, const char *text, size_t limit)
{
    if (!encoding->cuts_anywhere || encoding->widths == NULL)
        return 0;
    const struct cut cut = cut_at(encoding, text, limit);
    char converted[MOST_CONVERTED];
    uint32_t fragment = 0;
    if (cut.following != 0 && cut.unused < sizeof fragment &&
        convert(encoding->converter, cut.following, converted) > cut.unused)
        memcpy(&fragment, converted, cut.unused);
    return fragment;
}

bool encoding_splits_character(struct encoding *encoding, const char *text, size_t limit)
{
    if (encoding->cuts_anywhere)
        return false;
    const struct cut cut = cut_at(encoding, text, limit);
    return cut.unused > 0 && cut.following != 0;
}

size_t encoding_most_slack(struct encoding *encoding, const char *text)
{
    if (encoding->cuts_anywhere)
        return 0;
    size_t widest = 1;
    for (const uint32_t *at = encoding_decode(encoding, text); *at != 0; at++) {
        const size_t width = encoding_character_width(encoding, *at);
        widest = width > widest ? width : widest;
    }
    return widest - 1;
}
