#include "recorder/trace/reader.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static off_t size_of(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? status.st_size : 0;
}

static int larger_first(const void *first, const void *second)
{
    const char *left = *(const char *const *)first;
    const char *right = *(const char *const *)second;
    if (size_of(left) == size_of(right))
        return strcmp(left, right);
    return size_of(left) > size_of(right) ? -1 : 1;
}

static struct words traces_in(const char *path, DIR *folder, size_t most)
{
    struct words found = {0};
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;)
        if (fnmatch("*.trace", entry->d_name, FNM_CASEFOLD) == 0 ||
            fnmatch("*.trace.gz", entry->d_name, FNM_CASEFOLD) == 0)
            words_add(&found, text("%s/%s", path, entry->d_name));
    closedir(folder);
    if (found.count == 0)
        fail("%s holds no *.trace or *.trace.gz", path);
    qsort(found.items, found.count, sizeof *found.items, larger_first);
    if (found.count > most) {
        warn("%s has %zu traces, of which the %zu largest are used; name others with --trace", path,
             found.count, most);
        found.count = most;
    }
    return found;
}

struct words trace_paths(const struct arguments *arguments, size_t most)
{
    struct words paths = {0};
    const struct words *given = &arguments->values[OPTION_TRACE];
    for (size_t i = 0; i < given->count; i++) {
        DIR *folder = opendir(given->items[i]);
        const struct words found = folder != NULL
                                       ? traces_in(given->items[i], folder, most)
                                       : (struct words){.items = &given->items[i], .count = 1};
        words_add_all(&paths, &found);
    }
    return paths;
}

struct trace load_trace(const struct arguments *arguments, const char *path)
{
    const struct source source = open_input(arguments, path);
    const struct trace trace = read_trace(source);
    if (trace.incomplete != NULL)
        warn("%s is incomplete: %s", source.name, trace.incomplete);
    if (trace.missed_loads > 0)
        warn("%s: " TRACE_MISSED_WARNING, source.name, counted(trace.missed_loads, "load"));
    return trace;
}
