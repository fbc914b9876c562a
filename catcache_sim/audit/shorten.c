#include "audit/shorten.h"

#include "support/fail.h"
#include "support/text_hash.h"
#include "support/visible.h"

#include <stdio.h>
#include <stdlib.h>
#include <wctype.h>

enum {
    LONGEST_NUMBER_PREFIX = 2 /* as in p0042 */
};

static bool is_separator(uint32_t code_point)
{
    return code_point == '_' || code_point == ' ';
}

static bool is_digit(uint32_t code_point)
{
    return code_point - '0' < 10;
}

enum letter_case {
    CASE_UNKNOWN,
    CASE_NONE,
    CASE_LOWER,
    CASE_UPPER
};

/* Asking the C library for every character would take most of the time. */
static enum letter_case case_of(uint32_t code_point)
{
    static uint8_t known[0x600];
    if (code_point < sizeof known && known[code_point] != CASE_UNKNOWN)
        return known[code_point];
    const enum letter_case unless_upper = iswlower(code_point) ? CASE_LOWER : CASE_NONE;
    const enum letter_case found = iswupper(code_point) ? CASE_UPPER : unless_upper;
    if (code_point < sizeof known)
        known[code_point] = (uint8_t)found;
    return found;
}

static bool starts_word(const struct character *character)
{
    return is_separator(character[-1].code_point) ||
           (case_of(character->code_point) == CASE_UPPER &&
            case_of(character[-1].code_point) == CASE_LOWER);
}

/* A number in the midst of letters is a word by itself. */
static bool is_edge_of_number(const struct character *start, const struct character *at,
                              bool has_digit)
{
    if (is_digit(at->code_point))
        return !has_digit && at - start > LONGEST_NUMBER_PREFIX;
    const uint32_t next = at[1].code_point; /* one letter, as in 2a, stays with the number */
    return has_digit && next != 0 && !is_digit(next) && !is_separator(next);
}

static const struct character *end_of_word(const struct character *start,
                                           const struct character *end, bool *has_digit)
{
    *has_digit = is_digit(start->code_point);
    const struct character *at = start + 1;
    for (; at < end && !is_separator(at->code_point) && !starts_word(at); at++) {
        if (is_edge_of_number(start, at, *has_digit))
            break;
        if (is_digit(at->code_point))
            *has_digit = true;
    }
    return at;
}

static void find_words(struct shortener *name)
{
    name->words =
        grow_array(name->words, &name->word_capacity, name->count + 1, sizeof *name->words);
    name->word_count = 0;
    const struct character *end = name->characters + name->count;
    for (const struct character *at = name->characters; at < end;) {
        if (is_separator(at->code_point)) {
            at++;
            continue;
        }
        struct span word = {.start = at};
        word.end = end_of_word(at, end, &word.is_kept);
        name->words[name->word_count++] = word;
        at = word.end;
    }
}

void shortener_load(struct shortener *name, const char *old)
{
    const size_t size = 4 * strlen(old) + 1;
    name->text = grow_array(name->text, &name->text_capacity, size, 1);
    name->characters =
        grow_array(name->characters, &name->character_capacity, size, sizeof *name->characters);
    uint32_t count = 0;
    uint32_t offset = 0;
    uint32_t width = 0;
    for (const uint32_t *next = encoding_decode(name->encoding, old); *next != 0; next++) {
        const uint32_t code_point = *next;
        const size_t bytes = utf8_length_of(code_point);
        const size_t columns =
            code_point < 0x80 ? 1 : encoding_character_width(name->encoding, code_point);
        if (columns > 0) {
            name->characters[count++] = (struct character){code_point, offset, width};
            for (size_t i = 0; i < bytes; i++)
                name->text[offset++] = old[i];
            width += (uint32_t)columns;
        } else {
            for (int left = sprintf(name->text + offset, "u%04x", code_point); left > 0; left--)
                name->characters[count++] = (struct character){'u', offset++, width++};
        }
        old += bytes;
    }
    name->characters[count] = (struct character){0, offset, width};
    name->count = count;
    find_words(name);
}

void shortener_free(struct shortener *name)
{
    free(name->text);
    free(name->characters);
    free(name->words);
}

uint32_t shortener_word_hash(const struct shortener *name, const struct span *word, uint32_t seed)
{
    return text_hash(name->text + word->start->offset, word->end->offset - word->start->offset,
                     seed);
}

static size_t width_of(struct span span)
{
    return span.end->width_before - span.start->width_before;
}

/* What must go so that the rest, with one separator, fits. It is whole words where that can be. */
static struct span middle_to_drop(const struct shortener *name, size_t room)
{
    const struct character *end = name->characters + name->count;
    const struct character *tail = end;
    while (end->width_before - tail[-1].width_before <= room / 2)
        tail--;
    for (const struct character *word = tail; word < end; word++) {
        if (starts_word(word)) {
            tail = word;
            break;
        }
    }
    const size_t head_room = room - (end->width_before - tail->width_before) - 1;
    const struct character *head_end = name->characters;
    while (head_end[1].width_before <= head_room)
        head_end++;
    for (const struct character *word = head_end + 1; 3 * (size_t)word->width_before > head_room;
         word--) {
        const bool after_separator = is_separator(word[-1].code_point);
        if (starts_word(word) && word - after_separator <= head_end) {
            head_end = word - after_separator;
            break;
        }
    }
    return (struct span){.start = head_end, .end = tail};
}

static bool is_saved_from(const struct span *word, struct span middle)
{
    return word->is_kept && word->end > middle.start && word->start < middle.end;
}

/* The room that the kept words of the middle take. If not all fit, the last ones win. */
static size_t saved_width(const struct shortener *name, struct span middle, size_t most,
                          size_t *first)
{
    size_t width = 0;
    for (*first = name->word_count; *first > 0; --*first) {
        const struct span *word = &name->words[*first - 1];
        if (!is_saved_from(word, middle))
            continue;
        if (width + width_of(*word) + 1 > most)
            break;
        width += width_of(*word) + 1;
    }
    return width;
}

static char *append(const struct shortener *name, char *out, struct span span)
{
    return mempcpy(out, name->text + span.start->offset, span.end->offset - span.start->offset);
}

char *shortener_write(const struct shortener *name, char *out, size_t room)
{
    const struct span whole = {.start = name->characters, .end = name->characters + name->count};
    if (width_of(whole) <= room)
        return append(name, out, whole);

    /* Making room for the saved words drops more, among which may be more to save. */
    struct span middle;
    size_t first;
    for (size_t reserved = 0, needed;; reserved = needed) {
        middle = middle_to_drop(name, room - reserved);
        needed = saved_width(name, middle, room / 2, &first);
        if (needed <= reserved)
            break;
    }
    out = append(name, out, (struct span){.start = whole.start, .end = middle.start});
    *out++ = '_';
    for (size_t i = first; i < name->word_count; i++) {
        if (is_saved_from(&name->words[i], middle)) {
            out = append(name, out, name->words[i]);
            *out++ = '_';
        }
    }
    return append(name, out, (struct span){.start = middle.end, .end = whole.end});
}
