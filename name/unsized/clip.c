/* Cutting at a character boundary. Like the server, this trusts each character's first byte. */
#include "pgname/unsized.h"

enum {
    EUC_SINGLE_SHIFT_2 = 0x8e,
    EUC_SINGLE_SHIFT_3 = 0x8f
};

/* pg_utf_mblen. A byte that cannot start a character counts as one. */
static size_t utf8_character_bytes(unsigned char first)
{
    if (first < 0xc0 || first >= 0xf8)
        return 1;
    if (first < 0xe0)
        return 2;
    return first < 0xf0 ? 3 : 4;
}

static size_t character_bytes(unsigned char first, pgname_encoding encoding)
{
    if (first < 0x80 || encoding == PGNAME_SINGLE_BYTE)
        return 1;
    if (encoding == PGNAME_UTF8)
        return utf8_character_bytes(first);
    if (first == EUC_SINGLE_SHIFT_2 && encoding == PGNAME_EUC_TW)
        return 4;
    return first == EUC_SINGLE_SHIFT_3 && encoding != PGNAME_EUC_CN ? 3 : 2;
}

/* pg_encoding_mbcliplen */
size_t pgname_clip(const char *text, size_t length, size_t limit, pgname_encoding encoding)
{
    if (length <= limit)
        return length;
    size_t kept = 0;
    for (;;) {
        const size_t next = kept + character_bytes((unsigned char)text[kept], encoding);
        if (next > limit)
            return kept;
        kept = next;
    }
}
