/* Shortens one name: it keeps its start, its end, and chosen words from between them. */
#ifndef AUDIT_SHORTEN_H
#define AUDIT_SHORTEN_H

#include "catalog/widths.h"

#include <stdbool.h>

/* Start from zeros, with the encoding. */
struct shortener {
    struct encoding *encoding;
    char *text;
    struct character {
        uint32_t code_point, offset, width_before;
    } * characters; /* and one more for the end */
    struct span {
        const struct character *start, *end;
        bool is_kept;
    } * words;
    size_t count, word_count;
    size_t text_capacity, character_capacity, word_capacity;
};

/* Takes a copy, with uXXXX for characters that the encoding lacks. Words with a digit are kept. */
void shortener_load(struct shortener *name, const char *old);
void shortener_free(struct shortener *name);

uint32_t shortener_word_hash(const struct shortener *name, const struct span *word, uint32_t seed);

/* Writes the name in at most `room` bytes of the encoding. Returns where the text ends. */
char *shortener_write(const struct shortener *name, char *out, size_t room);

#endif
