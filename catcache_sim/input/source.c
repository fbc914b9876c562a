#include "input/source.h"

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
    if (error == Z_MEM_ERROR)
        fail("out of memory");
    problem_set(problem, "cannot read %s: %s", source->name,
                error == Z_ERRNO ? strerror(errno) : "its gzip data is damaged or cut short");
    return -1;
}

static void close_file(struct source *source)
{
    gzclose(source->handle);
}

/* Counting takes a moment, where reading up to the limit would take many seconds. */
static bool has_too_many_lines(int descriptor, off_t size)
{
    char buffer[1 << 16];
    size_t lines = 0;
    for (off_t at = 0;
         lines + (uint64_t)(size - at) > SOURCE_MAX_LINES && lines <= SOURCE_MAX_LINES;) {
        const ssize_t count = pread(descriptor, buffer, sizeof buffer, at);
        if (count <= 0)
            break;
        for (const char *end = buffer;
             (end = memchr(end, '\n', (size_t)(buffer + count - end))) != NULL; end++)
            lines++;
        at += count;
    }
    return lines > SOURCE_MAX_LINES;
}

static const char *limit_passed(int descriptor, off_t size)
{
    if ((uint64_t)size > SOURCE_MAX_BYTES)
        return "4 GiB";
    return has_too_many_lines(descriptor, size) ? "20 million lines" : NULL;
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
    const char *passed = S_ISREG(status.st_mode) ? limit_passed(descriptor, status.st_size) : NULL;
    if (passed != NULL) {
        close(descriptor);
        return problem_set(problem, "%s is larger than the limit of %s", source->name, passed);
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
