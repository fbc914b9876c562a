/* Finding and opening the traces that a user names. */
#include "recorder/trace/reader.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static int is_named_as_trace(const struct dirent *entry)
{
    return fnmatch("*.trace", entry->d_name, FNM_CASEFOLD | FNM_PERIOD) == 0 ||
           fnmatch("*.trace.gz", entry->d_name, FNM_CASEFOLD | FNM_PERIOD) == 0;
}

struct words traces_in_folder(const char *folder)
{
    struct words paths = {0};
    struct dirent **entries;
    const int count = scandir(folder, &entries, is_named_as_trace, alphasort);
    if (count < 0 && errno == ENOENT)
        return paths;
    if (count < 0)
        fail("cannot read %s: %s", folder, strerror(errno));
    for (int i = 0; i < count; i++) {
        words_add(&paths, text_of("%s/%s", folder, entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    return paths;
}

struct words traces_at(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode))
        return WORDS(path);
    const struct words paths = traces_in_folder(path);
    if (paths.count == 0)
        fail("%s holds no *.trace or *.trace.gz", path);
    return paths;
}

struct trace load_trace(const struct arguments *arguments, const char *path)
{
    const struct source source = open_input(arguments, path);
    const struct trace trace = read_trace(source);
    if (trace.incomplete != NULL)
        tell_user("%s is incomplete: %s", source.name, trace.incomplete);
    if (trace.missed_loads > 0)
        tell_user("%s: " TRACE_MISSED_WARNING, source.name,
                  counted_text(trace.missed_loads, "load"));
    return trace;
}
