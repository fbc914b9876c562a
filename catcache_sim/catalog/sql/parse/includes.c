/* The files that psql's \i and \ir name. */
#include "catalog/sql/parse/script.h"

#include "catalog/sql/parse/lexer.h"
#include "support/system/text.h"

#include <sys/stat.h>

bool has_file(const struct string_pool *files, const char *path)
{
    const char *real = real_path(path);
    return real != NULL && has_string(files, real);
}

void note_file(struct string_pool *files, const char *path)
{
    const char *real = real_path(path);
    if (real != NULL)
        string_intern(files, real, strlen(real));
}

static bool is_plain_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* \i goes by the folder that psql runs in. If that is not ours, it is one above the includer. */
const char *included_file(const char *includer, const char *command)
{
    const struct token verb = token_at(command, 0);
    const bool is_relative = is_word_among(command, verb, "ir include_relative");
    if (!is_relative && !is_word_among(command, verb, "i include"))
        return NULL;
    const char *argument = command + verb.end + strspn(command + verb.end, " \t");
    const bool is_quoted = *argument == '\'';
    argument += is_quoted;
    const char *name = text("%.*s", (int)strcspn(argument, is_quoted ? "'" : " \t;"), argument);
    if ((!is_relative || *name == '/') && is_plain_file(name))
        return name;
    for (const char *end = basename(includer); *name != '/'; end--) {
        if (end == includer || end[-1] == '/') {
            const char *path = text("%.*s%s", (int)(end - includer), includer, name);
            if (is_plain_file(path))
                return path;
            if (is_relative || end == includer)
                break;
        }
    }
    return NULL;
}

bool note_includes(struct string_pool *files, const struct input_settings *settings,
                   const char *path)
{
    if (!has_sql_extension(path) || !is_plain_file(path))
        return false;
    bool has_any = false;
    struct lines *lines = lines_open(source_from_input(settings, path));
    lines_allow(lines, MOST_STATEMENT_BYTES);
    for (struct line line; lines_next(lines, &line);) {
        const char *start = line.text + strspn(line.text, " \t");
        const char *included = *start == '\\' ? included_file(path, start + 1) : NULL;
        if (included != NULL)
            note_file(files, included);
        has_any |= included != NULL;
    }
    lines_close(lines);
    return has_any;
}
