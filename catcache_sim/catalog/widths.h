/* How many bytes UTF-8 text takes in a database's encoding, and where the server would cut it. */
#ifndef CATALOG_WIDTHS_H
#define CATALOG_WIDTHS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define UNSTORABLE UINT32_MAX

enum {
    LONGEST_CHARACTER = 4 /* bytes, in any encoding that a database can have */
};

struct encoding;

/*
 * Exits on a name that is no server's encoding. SQL_ASCII stores the bytes of `file_encoding`, or
 * with NULL those of UTF-8. The result lasts until exit.
 */
struct encoding *encoding_named(const char *name, const char *file_encoding);
const char *encoding_name(const struct encoding *encoding);

/* The text's code points and then a zero. They last until the encoding is given another text. */
const uint32_t *encoding_decode(struct encoding *encoding, const char *text);

/* 0 if the encoding lacks the character. */
size_t encoding_character_width(struct encoding *encoding, uint32_t code_point);

/* UNSTORABLE if the encoding lacks one of the characters. */
uint32_t encoded_length(struct encoding *encoding, const char *text);

/* How many bytes of the UTF-8 text survive in `limit` bytes. It must be storable, and too long. */
size_t encoding_surviving_bytes(struct encoding *encoding, const char *text, size_t limit);

/* What SQL_ASCII keeps of the character after those bytes, if they are not UTF-8's; or 0. */
uint32_t encoding_surviving_fragment(struct encoding *encoding, const char *text, size_t limit);

/* Whether byte `limit` lies inside a character. */
bool encoding_splits_character(struct encoding *encoding, const char *text, size_t limit);

/* The most that a cut through such text could leave unused. */
size_t encoding_most_slack(struct encoding *encoding, const char *text);

/* Moves back to the start of a character. Only SQL_ASCII cuts inside one. */
static inline size_t whole_characters(const char *text, size_t bytes)
{
    while (bytes > 0 && ((unsigned char)text[bytes] & 0xc0) == 0x80)
        bytes--;
    return bytes;
}

/* Where the server's conversions from UTF-8 differ from iconv's. */

/* The bytes that the server stores for a character, given iconv's. 0 if it refuses it. */
size_t encoding_server_width(const char *encoding, uint32_t code_point, const char *converted,
                             size_t length);

/* Whether the encoding has one character for these two. It then takes two bytes. */
bool encoding_stores_as_one(const char *encoding, uint32_t first, uint32_t second);

#endif
