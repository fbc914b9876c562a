/* The encodings that a database can have, under PostgreSQL's names and iconv's. */
#include "input/source.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

const struct server_encoding server_encodings[] = {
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
    {NULL, NULL},
};

static const char *const aliases[][2] = {{"UNICODE", "UTF8"},
                                         {"KOI8", "KOI8R"},
                                         {"IBM866", "WIN866"},
                                         {"GB2312", "EUCCN"},
                                         {"EUCJISX0213", "EUCJIS2004"}};

enum {
    LONGEST_NAME = 32
};

/* As in the server, case and punctuation do not count. Nor does the way to say Windows. */
static void simplify(const char *name, char simple[LONGEST_NAME])
{
    size_t length = 0;
    if (strncasecmp(name, "windows", 7) == 0 || strncasecmp(name, "cp", 2) == 0) {
        name += tolower((unsigned char)*name) == 'w' ? 7 : 2;
        length = (size_t)(stpcpy(simple, "WIN") - simple);
    }
    for (; *name != '\0' && length + 1 < LONGEST_NAME; name++)
        if (isalnum((unsigned char)*name))
            simple[length++] = (char)toupper((unsigned char)*name);
    simple[length] = '\0';
}

static bool is_spelling_of(const char *simple, const char *name)
{
    char other[LONGEST_NAME];
    simplify(name, other);
    return strcmp(simple, other) == 0;
}

const struct server_encoding *find_server_encoding(const char *name)
{
    char simplified[LONGEST_NAME];
    simplify(name, simplified);
    const char *simple = simplified;
    for (size_t i = 0; i < sizeof aliases / sizeof *aliases; i++)
        if (strcmp(simple, aliases[i][0]) == 0)
            simple = aliases[i][1];
    for (const struct server_encoding *known = server_encodings; known->name != NULL; known++)
        if (is_spelling_of(simple, known->name) ||
            (known->iconv_name != NULL && is_spelling_of(simple, known->iconv_name)))
            return known;
    return NULL;
}

const char *iconv_name_for(const char *name)
{
    const struct server_encoding *known = name != NULL ? find_server_encoding(name) : NULL;
    if (known == NULL)
        return name;
    /* The server's EUC_JP is Microsoft's. Whoever writes iconv's EUC-JP means that one. */
    return strcasecmp(name, "EUC-JP") == 0 ? name : known->iconv_name;
}
