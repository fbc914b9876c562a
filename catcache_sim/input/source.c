#include "input/source.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum {
    GZIP_ONLY = 16
};

/* gzread would do, but that it drops whatever follows the last gzip stream. */
struct file {
    int descriptor;
    bool is_known, is_gzipped, is_inside_stream;
    z_stream stream; /* its next_in and avail_in serve a plain file too */
    unsigned char buffer[1 << 16];
};

static bool cannot_read(const struct source *source, const char *cause, struct problem *problem)
{
    return problem_set(problem, "cannot read %s: %s", source->name, cause);
}

/* Leaves two bytes or more in the buffer, unless the file ends. */
static bool fill_buffer(struct source *source, struct problem *problem)
{
    struct file *file = source->handle;
    z_stream *stream = &file->stream;
    if (stream->avail_in == 1)
        file->buffer[0] = *stream->next_in;
    if (stream->avail_in < 2)
        stream->next_in = file->buffer;
    while (stream->avail_in < 2) {
        const ssize_t count = read(file->descriptor, file->buffer + stream->avail_in,
                                   sizeof file->buffer - stream->avail_in);
        if (count < 0)
            return cannot_read(source, strerror(errno), problem);
        if (count == 0)
            break;
        stream->avail_in += (uInt)count;
    }
    return true;
}

static bool starts_gzip_stream(const z_stream *stream)
{
    return stream->avail_in >= 2 && memcmp(stream->next_in, "\x1f\x8b", 2) == 0;
}

static bool unpack_some(struct source *source, struct problem *problem)
{
    struct file *file = source->handle;
    if (!file->is_inside_stream && *file->stream.next_in == 0) { /* a tape's padding */
        file->stream.next_in++;
        file->stream.avail_in--;
        return true;
    }
    if (!file->is_inside_stream && !starts_gzip_stream(&file->stream))
        return cannot_read(source, "other data follows its gzip data", problem);
    const int status = inflate(&file->stream, Z_NO_FLUSH);
    if (status == Z_MEM_ERROR)
        fail("out of memory");
    file->is_inside_stream = status != Z_STREAM_END;
    if (status == Z_STREAM_END)
        inflateReset(&file->stream);
    return status == Z_OK || status == Z_STREAM_END ||
           cannot_read(source, "its gzip data is damaged or cut short", problem);
}

static ssize_t read_file(struct source *source, char *buffer, size_t size, struct problem *problem)
{
    struct file *file = source->handle;
    z_stream *stream = &file->stream;
    stream->next_out = (unsigned char *)buffer;
    stream->avail_out = (uInt)size;
    while (stream->avail_out == size) {
        if (!fill_buffer(source, problem))
            return -1;
        if (stream->avail_in == 0 && !file->is_inside_stream)
            break;
        if (!file->is_known)
            file->is_gzipped = starts_gzip_stream(stream);
        file->is_known = true;
        if (!file->is_gzipped) {
            const uInt count = stream->avail_in < size ? stream->avail_in : (uInt)size;
            memcpy(buffer, stream->next_in, count);
            stream->next_in += count;
            stream->avail_in -= count;
            return count;
        }
        if (!unpack_some(source, problem))
            return -1;
    }
    return (ssize_t)(size - stream->avail_out);
}

static void close_file(struct source *source)
{
    struct file *file = source->handle;
    inflateEnd(&file->stream);
    close(file->descriptor);
    free(file);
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
    struct file *file = allocate_zeroed(1, sizeof *file);
    file->descriptor = descriptor;
    if (inflateInit2(&file->stream, MAX_WBITS + GZIP_ONLY) != Z_OK)
        fail("out of memory");
    source->handle = file;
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
