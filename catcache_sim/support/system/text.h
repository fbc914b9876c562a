/* Strings for the driver. */
#ifndef SUPPORT_SYSTEM_TEXT_H
#define SUPPORT_SYSTEM_TEXT_H

#include "support/fail.h"

#include <stdarg.h>
#include <stdint.h>
#include <string.h>

/* These strings last until exit, which spares a short-lived program the bookkeeping. */
PRINTF_LIKE(1) __attribute__((returns_nonnull)) char *text_of(const char *format, ...);
__attribute__((returns_nonnull)) char *text_of_arguments(const char *format, va_list arguments);

/* Zeroed memory that lasts until exit. */
__attribute__((returns_nonnull)) void *allocate_for_good(size_t count, size_t size);

/* Start from zeros. It ends in NULL, like argv, and lasts until exit. */
struct words {
    const char **items;
    size_t count, capacity;
};

#define WORDS(...) words_of((const char *const[]){__VA_ARGS__, NULL})
struct words words_of(const char *const *until_null);

void words_add(struct words *words, const char *word);
void words_add_once(struct words *words, const char *word);
void words_add_all(struct words *words, const struct words *more);
void words_add_split(struct words *words, const char *line, const char *separators);
bool words_have(const struct words *words, const char *word);
const char *words_join(const struct words *words, const char *separator);

/* The word's place among the choices. If it is not there, ends the program with a list of them. */
size_t choice_among(const char *what, const char *word, struct words choices);

static inline bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* The text itself, or a copy with question marks for the bytes that are not UTF-8. */
const char *as_utf8(const char *bytes);

/* With links resolved; or NULL, with errno set. */
char *real_path(const char *path);

/* The same, but it ends the program if the path leads nowhere. */
const char *existing_path(const char *path);

bool is_regular_file(const char *path);

/* How many decimals show a value of 1 or more to this many digits; for less, as for 1. */
int decimals_for(double value, int digits);

/* Digits only, with no sign or space. */
bool parse_whole(const char *digits, uint64_t most, uint64_t *value);

const char *grouped_text(uint64_t count);                   /* 12,345 */
const char *counted_text(uint64_t count, const char *noun); /* 1 name, 2 names */
const char *byte_size(double bytes);                        /* 1.21 MiB */

#endif
