#include "servers/programs.h"

#include "support/system/output.h"
#include "support/system/process.h"

#include <ctype.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    SHOWN_LOG_BYTES = 1000
};

const char *scratch_file(const char *name, const char *content)
{
    const char *path = text_of("%s/%s", scratch_folder(), name);
    struct output output = output_open(path);
    fputs(content, output.file);
    output_close(&output);
    return path;
}

/* The shell is there since env would take a program's path with = in it for a variable. */
struct words with_environment(const struct words *settings, const struct words *program)
{
    const struct words shell = WORDS("sh", "-c", "exec \"$@\"", "catcache_sim");
    struct words command = WORDS("env");
    words_add_all(&command, settings);
    words_add_all(&command, &shell);
    words_add_all(&command, program);
    return command;
}

void forget_postgres_environment(void)
{
    struct words names = {0};
    for (char **variable = environ; *variable != NULL; variable++)
        if (strncmp(*variable, "PG", 2) == 0)
            words_add(&names, text_of("%.*s", (int)strcspn(*variable, "="), *variable));
    for (size_t i = 0; i < names.count; i++)
        unsetenv(names.items[i]);
}

const char *name_for_file(const char *label, size_t index)
{
    char *name = text_of("%zu-%.64s", index + 1, label);
    for (char *at = name; *at != '\0'; at++)
        if ((unsigned char)*at > '~' ||
            (!isalnum((unsigned char)*at) && strchr("+-.", *at) == NULL))
            *at = '_';
    return name;
}

struct words paths_matching(const char *pattern)
{
    struct words paths = {0};
    glob_t found;
    if (glob(pattern, 0, NULL, &found) == 0)
        for (size_t i = 0; i < found.gl_pathc; i++)
            words_add(&paths, text_of("%s", found.gl_pathv[i]));
    globfree(&found);
    return paths;
}

const char *end_of_log(const char *path)
{
    if (access(path, R_OK) != 0)
        return "";
    const char *end =
        run_program("reading a log", WORDS("tail", "-c", text_of("%d", SHOWN_LOG_BYTES), path));
    const bool is_cut = strlen(end) + 1 >= SHOWN_LOG_BYTES;
    return is_cut && strchr(end, '\n') != NULL ? strchr(end, '\n') + 1 : end;
}
