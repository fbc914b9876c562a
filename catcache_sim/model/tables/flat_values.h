/*
 * Names and oidvectors in the table `flat`. The usual ones are short, and take no call and no
 * branch on their length. Any other goes to the catcache's own function.
 */
#ifndef MODEL_TABLES_FLAT_VALUES_H
#define MODEL_TABLES_FLAT_VALUES_H

#include "model/stored_name.h"
#include "model/table.h"

#include <pgname/inline/jenkins.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    SHORT_NAME = 32, /* bytes, with the zero */
    SMALLEST_PAGE = 4096
};

/* Only the entry says where its keys are. Guessing lets their cache misses overlap with its own. */
TABLE_INLINE void prefetch_keys_in_row(const table_entry *entry, bool has_oidvector)
{
    const char *name = (const char *)(entry + 1) + ROW_NAME_OFFSET;
    __builtin_prefetch(name);
    __builtin_prefetch(name + SHORT_NAME - 1);
    if (has_oidvector)
        __builtin_prefetch(name + names_width(1, TYPICAL_NAME_BYTES) + 3 * sizeof(uint32_t) - 1);
}

#if defined(__SSE2__) && PGNAME_DATALEN >= 32
/* A bit for each byte of a short name. */
TABLE_INLINE uint32_t equal_bytes(const char *left, const char *right)
{
    uint32_t bits = 0;
#pragma GCC unroll 2
    for (size_t at = 0; at < SHORT_NAME; at += sizeof(__m128i)) {
        const __m128i equal = _mm_cmpeq_epi8(_mm_loadu_si128((const void *)(left + at)),
                                             _mm_loadu_si128((const void *)(right + at)));
        bits |= (uint32_t)_mm_movemask_epi8(equal) << at;
    }
    return bits;
}

TABLE_INLINE bool quick_name_equal(datum stored, datum wanted)
{
    static const char all_zeros[SHORT_NAME];
    const bool is_within_page =
        (uintptr_t)wanted.text % SMALLEST_PAGE <= SMALLEST_PAGE - SHORT_NAME;
    const uint32_t zeros = TABLE_LIKELY(is_within_page) ? equal_bytes(wanted.text, all_zeros) : 0;
    if (!TABLE_LIKELY(zeros != 0))
        return name_key_equal(stored, wanted);
    const uint32_t to_terminator = zeros ^ (zeros - 1);
    return (~equal_bytes(stored.text, wanted.text) & to_terminator) == 0;
}
#else
#define quick_name_equal name_key_equal
#endif

/* As six functions in seven have. */
TABLE_INLINE bool has_two_words_at_most(const struct key_bytes *bytes)
{
    return bytes->length <= 2 * sizeof(uint32_t) && bytes->length % sizeof(uint32_t) == 0;
}

/* The index of the last of them. It is 0 also for none, since one word can always be read. */
TABLE_INLINE uint32_t last_word_of(const struct key_bytes *bytes)
{
    return bytes->length / 8;
}

TABLE_INLINE uint32_t quick_bytes_hash(datum key)
{
    if (!TABLE_LIKELY(has_two_words_at_most(key.bytes)))
        return bytes_key_hash(key);
    const uint32_t last = last_word_of(key.bytes);
    const struct pgn_jenkins words = {.a = key.bytes->words[0] * (key.bytes->length > 0),
                                      .b = key.bytes->words[last] * last};
    return (uint32_t)pgn_jenkins_finish(pgn_jenkins_start(key.bytes->length, 0), words);
}

TABLE_INLINE bool quick_bytes_equal(datum stored, datum wanted)
{
    if (!TABLE_LIKELY(has_two_words_at_most(wanted.bytes)))
        return bytes_key_equal(stored, wanted);
    if (stored.bytes->length != wanted.bytes->length)
        return false;
    const uint32_t last = last_word_of(wanted.bytes);
    const uint64_t differences = (stored.bytes->words[0] ^ wanted.bytes->words[0]) |
                                 (stored.bytes->words[last] ^ wanted.bytes->words[last]);
    return differences * wanted.bytes->length == 0; /* no branch for the empty one */
}

#endif
