/* Small files of "name = value" lines, as editors save them. */
#include "support/system/home.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *read_small_file(const char *path)
{
    FILE *file = fopen(path, "re");
    if (file == NULL)
        return NULL;
    char *bytes = NULL;
    size_t capacity = 0;
    const bool has_text = getdelim(&bytes, &capacity, '\0', file) > 0;
    char *kept = text_of("%s", has_text ? bytes : "");
    if (ferror(file))
        kept = NULL;
    free(bytes);
    fclose(file);
    return kept;
}

static char *trimmed(char *word)
{
    word += strspn(word, " \t");
    for (size_t end = strlen(word); end > 0 && strchr(" \t\r", word[end - 1]) != NULL;)
        word[--end] = '\0';
    return word;
}

struct settings settings_read(const char *path, const char *allowed)
{
    char *rest = read_small_file(path);
    if (rest == NULL)
        fail("cannot read %s: %s", path, strerror(errno));
    if (strncmp(rest, "\xef\xbb\xbf", 3) == 0)
        rest += 3;
    struct words known = {0};
    words_add_split(&known, allowed, " ");

    struct settings settings = {.path = path, .comment = ""};
    for (size_t number = 1; rest != NULL; number++) {
        char *line = trimmed(strsep(&rest, "\n"));
        if (*line == '#' && *settings.comment == '\0')
            settings.comment = trimmed(line + 1);
        if (*line == '#' || *line == '\0')
            continue;
        const char *name = trimmed(strsep(&line, "="));
        if (line == NULL || !words_have(&known, name) || words_have(&settings.names, name))
            fail("%s:%zu: expected \"name = value\", with each of these at most once: %s", path,
                 number, words_join(&known, ", "));
        words_add(&settings.names, name);
        words_add(&settings.values, trimmed(line));
        words_add(&settings.places, text_of("%s:%zu", path, number));
    }
    return settings;
}

const char *settings_value(const struct settings *settings, const char *name, const char *otherwise)
{
    for (size_t i = 0; i < settings->names.count; i++)
        if (strcmp(settings->names.items[i], name) == 0)
            return settings->values.items[i];
    if (otherwise == NULL)
        fail("%s: a line \"%s = ...\" is missing", settings->path, name);
    return otherwise;
}

const char *settings_place(const struct settings *settings, const char *name)
{
    for (size_t i = 0; i < settings->names.count; i++)
        if (strcmp(settings->names.items[i], name) == 0)
            return settings->places.items[i];
    return settings->path;
}
