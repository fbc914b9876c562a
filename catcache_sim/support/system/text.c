#include "support/system/text.h"

#include "support/region.h"
#include "support/visible.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static struct region for_good;

void *allocate_for_good(size_t count, size_t size)
{
    if (size != 0 && count > SIZE_MAX / 2 / size)
        fail("out of memory");
    return region_allocate(&for_good, count * size);
}

char *text_of_arguments(const char *format, va_list arguments)
{
    return region_format(&for_good, format, arguments);
}

char *text_of(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *result = text_of_arguments(format, arguments);
    va_end(arguments);
    return result;
}

void words_add(struct words *words, const char *word)
{
    if (words->items == NULL || words->count + 2 > words->capacity) {
        words->capacity = 2 * words->count + 8;
        const char **items = allocate_for_good(words->capacity, sizeof *items);
        if (words->items != NULL)
            memcpy(items, words->items, words->count * sizeof *items);
        words->items = items;
    }
    words->items[words->count++] = word;
    words->items[words->count] = NULL;
}

struct words words_of(const char *const *until_null)
{
    struct words words = {0};
    for (; *until_null != NULL; until_null++)
        words_add(&words, *until_null);
    return words;
}

void words_add_once(struct words *words, const char *word)
{
    if (!words_have(words, word))
        words_add(words, word);
}

void words_add_all(struct words *words, const struct words *more)
{
    for (size_t i = 0; i < more->count; i++)
        words_add(words, more->items[i]);
}

void words_add_split(struct words *words, const char *line, const char *separators)
{
    char *rest = text_of("%s", line);
    for (const char *word; (word = strsep(&rest, separators)) != NULL;)
        if (*word != '\0')
            words_add(words, word);
}

bool words_have(const struct words *words, const char *word)
{
    for (size_t i = 0; i < words->count; i++)
        if (strcmp(words->items[i], word) == 0)
            return true;
    return false;
}

const char *words_join(const struct words *words, const char *separator)
{
    size_t size = 1;
    for (size_t i = 0; i < words->count; i++)
        size += strlen(words->items[i]) + strlen(separator);
    char *joined = allocate_for_good(size, 1);
    char *end = joined;
    for (size_t i = 0; i < words->count; i++)
        end = stpcpy(stpcpy(end, i > 0 ? separator : ""), words->items[i]);
    return joined;
}

size_t choice_among(const char *what, const char *word, struct words choices)
{
    for (size_t i = 0; i < choices.count; i++)
        if (strcmp(choices.items[i], word) == 0)
            return i;
    fail("unknown %s \"%s\"; the choices are %s", what, word, words_join(&choices, ", "));
}

const char *as_utf8(const char *bytes)
{
    if (bytes[utf8_valid_length(bytes)] == '\0')
        return bytes;
    char *copy = text_of("%s", bytes);
    for (char *at = copy + utf8_valid_length(copy); *at != '\0'; at += utf8_valid_length(at))
        *at = '?';
    return copy;
}

int decimals_for(double value, int digits)
{
    int decimals = digits - 1;
    while (decimals > 0 && round(fabs(value) * pow(10, decimals)) >= pow(10, digits))
        decimals--;
    return decimals;
}

bool parse_whole(const char *digits, uint64_t most, uint64_t *value)
{
    const size_t length = strspn(digits, "0123456789");
    if (length == 0 || length > 19 || digits[length] != '\0')
        return false;
    *value = strtoull(digits, NULL, 10);
    return *value <= most;
}

const char *grouped_text(uint64_t count)
{
    const char *groups = "";
    for (; count >= 1000; count /= 1000)
        groups = text_of(",%03" PRIu64 "%s", count % 1000, groups);
    return text_of("%" PRIu64 "%s", count, groups);
}

const char *counted_text(uint64_t count, const char *noun)
{
    return text_of("%s %s%s", grouped_text(count), noun, count == 1 ? "" : "s");
}

const char *byte_size(double bytes)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB"};
    size_t unit = 0;
    for (; fabs(bytes) >= 999.5 && unit + 1 < LENGTH_OF(units); unit++)
        bytes /= 1024;
    const int decimals = unit == 0 ? 0 : decimals_for(bytes, 3);
    return text_of("%.*f %s", decimals, bytes, units[unit]);
}

char *real_path(const char *path)
{
    char real[PATH_MAX];
    return realpath(path, real) != NULL ? text_of("%s", real) : NULL;
}

const char *existing_path(const char *path)
{
    const char *real = real_path(path);
    if (real == NULL)
        fail("cannot read %s: %s", path, strerror(errno));
    return real;
}

bool is_regular_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}
