#include "input/source.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum {
    GZIP_ONLY = 16,
    IN_MEMORY = -1
};

/* gzread would do, but that it drops whatever follows the last gzip stream. */
struct file {
    int descriptor;
    bool is_known, is_gzipped, is_inside_stream;
    z_stream stream; /* its next_in and avail_in serve a plain file too */
    unsigned char buffer[1 << 16];
};

static _Noreturn void cannot_read(const struct source *source, const char *cause)
{
    fail("cannot read %s: %s", source->name, cause);
}

/* Leaves two bytes or more in the buffer, unless the file ends. */
static void fill_buffer(struct source *source)
{
    struct file *file = source->handle;
    z_stream *stream = &file->stream;
    if (file->descriptor == IN_MEMORY)
        return;
    if (stream->avail_in == 1)
        file->buffer[0] = *stream->next_in;
    if (stream->avail_in < 2)
        stream->next_in = file->buffer;
    while (stream->avail_in < 2) {
        const ssize_t count = read(file->descriptor, file->buffer + stream->avail_in,
                                   sizeof file->buffer - stream->avail_in);
        if (count < 0)
            cannot_read(source, strerror(errno));
        if (count == 0)
            break;
        stream->avail_in += (uInt)count;
    }
}

static bool starts_gzip_stream(const z_stream *stream)
{
    return stream->avail_in >= 2 && memcmp(stream->next_in, "\x1f\x8b", 2) == 0;
}

static void unpack_some(struct source *source)
{
    struct file *file = source->handle;
    if (!file->is_inside_stream && *file->stream.next_in == 0) { /* a tape's padding */
        file->stream.next_in++;
        file->stream.avail_in--;
        return;
    }
    if (!file->is_inside_stream && !starts_gzip_stream(&file->stream))
        cannot_read(source, "other data follows its gzip data");
    const int status = inflate(&file->stream, Z_NO_FLUSH);
    if (status == Z_MEM_ERROR)
        fail("out of memory");
    file->is_inside_stream = status != Z_STREAM_END;
    if (status == Z_STREAM_END)
        inflateReset(&file->stream);
    else if (status != Z_OK)
        cannot_read(source, "its gzip data is damaged or cut short");
}

static size_t read_file(struct source *source, char *buffer, size_t size)
{
    struct file *file = source->handle;
    z_stream *stream = &file->stream;
    stream->next_out = (unsigned char *)buffer;
    stream->avail_out = (uInt)size;
    while (stream->avail_out == size) {
        fill_buffer(source);
        if (stream->avail_in == 0 && !file->is_inside_stream)
            break;
        if (!file->is_known && starts_gzip_stream(stream)) {
            file->is_gzipped = true;
            if (inflateInit2(stream, MAX_WBITS + GZIP_ONLY) != Z_OK)
                fail("out of memory");
        }
        file->is_known = true;
        if (!file->is_gzipped) {
            const uInt count = stream->avail_in < size ? stream->avail_in : (uInt)size;
            memcpy(buffer, stream->next_in, count);
            stream->next_in += count;
            stream->avail_in -= count;
            return count;
        }
        unpack_some(source);
    }
    return size - stream->avail_out;
}

static void close_file(struct source *source)
{
    struct file *file = source->handle;
    inflateEnd(&file->stream);
    if (file->descriptor != IN_MEMORY)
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

struct source source_from_memory(const char *name, const void *bytes, size_t length)
{
    struct file *file = allocate_zeroed(1, sizeof *file);
    file->descriptor = IN_MEMORY;
    file->stream.next_in = (unsigned char *)bytes;
    file->stream.avail_in = (uInt)length;
    return (struct source){.name = name, .read = read_file, .close = close_file, .handle = file};
}

struct source source_from_file(const char *path)
{
    const bool is_standard_input = strcmp(path, "-") == 0;
    const struct source source =
        source_from_memory(is_standard_input ? "standard input" : path, NULL, 0);
    struct file *file = source.handle;
    file->descriptor = is_standard_input ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (file->descriptor < 0 || fstat(file->descriptor, &status) != 0)
        cannot_read(&source, strerror(errno));
    const off_t size = S_ISREG(status.st_mode) ? status.st_size : 0;
    if ((uint64_t)size > SOURCE_MAX_BYTES)
        fail("%s is larger than the limit of 4 GiB", source.name);
    if (has_too_many_lines(file->descriptor, size))
        fail("%s is larger than the limit of 20 million lines", source.name);
    return source;
}

static bool is_same_file(const char *path, const char *other_path)
{
    struct stat file;
    struct stat other;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode) && stat(other_path, &other) == 0 &&
           file.st_dev == other.st_dev && file.st_ino == other.st_ino;
}

struct source source_from_input(const struct input_settings *settings, const char *path)
{
    struct source source = source_from_file(path);
    source.encoding = settings->encoding;
    const char *file = strcmp(path, "-") == 0 ? "/dev/stdin" : path;
    for (size_t i = 0; i < MOST_OUTPUTS; i++)
        if (settings->outputs[i].path != NULL && is_same_file(file, settings->outputs[i].path))
            fail("%s is the input, and would be lost; choose another name for --%s", file,
                 settings->outputs[i].option);
    return source;
}
