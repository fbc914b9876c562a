/*
 * Where the server's conversions from UTF-8 differ from iconv's, which widths.c goes by otherwise.
 *
 * Found by converting every character on a server, as tests/postgres/audit.sh does again. Left out:
 * 56 rare characters in EUC_TW's fourth plane, which the server stores and we call refused.
 */
#include "catalog/widths.h"

#include "support/fail.h"

#include <string.h>

static const struct {
    const char *encoding;
    uint32_t first, last;
    size_t width;
} exceptions[] = {
    {"EUC_JP", 0x80, 0x9f, 0},           {"EUC_JP", 0xa2, 0xa3, 0},
    {"EUC_JP", 0xa5, 0xa5, 0},           {"EUC_JP", 0xac, 0xac, 0},
    {"EUC_JP", 0x2014, 0x2014, 0},       {"EUC_JP", 0x2016, 0x2016, 0},
    {"EUC_JP", 0x203e, 0x203e, 0},       {"EUC_JP", 0x2212, 0x2212, 0},
    {"EUC_JP", 0x301c, 0x301c, 0},       {"EUC_JP", 0xe000, 0xf8ff, 0},
    {"EUC_JIS_2004", 0x80, 0x9f, 1},     {"EUC_JIS_2004", 0xa5, 0xa5, 2},
    {"EUC_JIS_2004", 0x203e, 0x203e, 2}, {"EUC_JIS_2004", 0xffe3, 0xffe3, 0},
    {"EUC_JIS_2004", 0xffe5, 0xffe5, 0}, {"EUC_KR", 0x80, 0x9f, 0},
    {"EUC_KR", 0x20a9, 0x20a9, 0},       {"EUC_TW", 0x3400, 0x4dff, 0},
    {"EUC_TW", 0x4ea0, 0x4ea0, 0},       {"EUC_TW", 0x51ab, 0x51ab, 0},
    {"EUC_TW", 0x52f9, 0x52f9, 0},       {"EUC_TW", 0x60e8, 0x60e8, 0},
    {"EUC_TW", 0x7c55, 0x7c55, 0},       {"EUC_TW", 0x8ed0, 0x8ed0, 0},
    {"EUC_TW", 0x10000, 0x10ffff, 0},    {"WIN1258", 0x340, 0x341, 0},
};

size_t encoding_server_width(const char *encoding, uint32_t code_point, const char *converted,
                             size_t length)
{
    for (size_t i = 0; i < LENGTH_OF(exceptions); i++)
        if (code_point >= exceptions[i].first && code_point <= exceptions[i].last &&
            strcmp(encoding, exceptions[i].encoding) == 0)
            return exceptions[i].width;
    const unsigned char third_plane = 0xa3;
    if (strcmp(encoding, "EUC_TW") == 0 && length == 4 && (unsigned char)converted[1] > third_plane)
        return 0;
    /* For WIN1255 and WIN1258, iconv would split a letter from its accent. */
    return strncmp(encoding, "EUC", 3) == 0 || length == 1 ? length : 0;
}

static const struct {
    uint32_t second;
    const uint32_t firsts[15];
} pairs[] = {
    {0x309a,
     {0x304b, 0x304d, 0x304f, 0x3051, 0x3053, 0x30ab, 0x30ad, 0x30af, 0x30b1, 0x30b3, 0x30bb,
      0x30c4, 0x30c8, 0x31f7}},
    {0x300, {0xe6, 0x254, 0x259, 0x25a, 0x28c}},
    {0x301, {0x254, 0x259, 0x25a, 0x28c}},
    {0x2e5, {0x2e9}},
    {0x2e9, {0x2e5}},
};

bool encoding_stores_as_one(const char *encoding, uint32_t first, uint32_t second)
{
    for (size_t i = 0; i < LENGTH_OF(pairs); i++)
        for (const uint32_t *known = pairs[i].firsts; pairs[i].second == second && *known != 0;
             known++)
            if (*known == first)
                return strcmp(encoding, "EUC_JIS_2004") == 0;
    return false;
}
