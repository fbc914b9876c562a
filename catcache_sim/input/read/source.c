#include "input/read/source.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

static ssize_t read_file(struct source *source, char *buffer, size_t size, struct problem *problem)
{
    const int count = gzread(source->handle, buffer, (unsigned)size);
    int error;
    gzerror(source->handle, &error);
    if (error == Z_OK)
        return count;
    problem_set(problem, "cannot read %s: %s", source->name,
                error == Z_ERRNO       ? strerror(errno)
                : error == Z_MEM_ERROR ? "out of memory"
                                       : "its gzip data is damaged or cut short");
    return -1;
}

static void close_file(struct source *source)
{
    gzclose(source->handle);
}

bool source_open_file(struct source *source, const char *path, struct problem *problem)
{
    const bool is_standard_input = strcmp(path, "-") == 0;
    *source = (struct source){.name = is_standard_input ? "standard input" : path,
                              .read = read_file,
                              .close = close_file};
    const int descriptor = is_standard_input ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0)
        return problem_set(problem, "cannot read %s: %s", source->name, strerror(errno));
    if (S_ISREG(status.st_mode) && (uint64_t)status.st_size > SOURCE_MAX_BYTES) {
        close(descriptor);
        return problem_set(problem, "%s is larger than the limit of 4 GiB", source->name);
    }
    source->handle = must_have(gzdopen(descriptor, "r"));
    return true;
}

ssize_t source_read_memory(struct source *source, char *buffer, size_t size,
                           struct problem *problem)
{
    (void)problem;
    const size_t count = size < source->length ? size : source->length;
    if (count == 0)
        return 0;
    memcpy(buffer, source->bytes, count);
    source->bytes += count;
    source->length -= count;
    return (ssize_t)count;
}

static void close_memory(struct source *source)
{
    (void)source;
}

struct source source_from_memory(const char *name, const void *bytes, size_t length)
{
    return (struct source){.name = name,
                           .read = source_read_memory,
                           .close = close_memory,
                           .bytes = bytes,
                           .length = length};
}
