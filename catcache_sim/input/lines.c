#include "input/lines.h"

#include "support/visible.h"

#include <errno.h>
#include <iconv.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    RAW_BYTES = 64 << 10,
    MOST_EXPANSION = 4,
    HELD_BACK = 2 /* characters that iconv may keep, in case an accent follows */
};

struct lines {
    struct source *source;
    struct problem *problem;
    const char *encoding; /* NULL while the bytes need no conversion */
    iconv_t converter;
    bool started, at_end, undecodable, failed;
    uint32_t number;
    uint64_t bytes_read;
    size_t longest_line, raw_length, start, end, capacity;
    char *text;
    char raw[RAW_BYTES];
};

struct lines *lines_open(struct source *source, size_t longest_line, struct problem *problem)
{
    struct lines *lines = allocate_zeroed(1, sizeof *lines);
    lines->source = source;
    lines->problem = problem;
    lines->longest_line = longest_line;
    lines->text = allocate_zeroed(1, 1);
    return lines;
}

bool lines_refuse(struct lines *lines, uint32_t number, const char *format, ...)
{
    if (lines->failed)
        return false;
    char cause[sizeof lines->problem->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    lines->failed = true;
    return problem_set(lines->problem, "%s:%u: %s", lines->source->name, number, cause);
}

/* Without a mark, UTF-16 shows by the zero byte that comes with each ASCII character. */
static const char *guess_encoding(const char *bytes, size_t length)
{
    if (length >= 4 &&
        (memcmp(bytes, "\xff\xfe\0\0", 4) == 0 || memcmp(bytes, "\0\0\xfe\xff", 4) == 0))
        return "UTF-32";
    if (length >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0))
        return "UTF-16";
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i < length; i++)
        zeros[i % 2] += bytes[i] == '\0';
    if (zeros[0] + zeros[1] < length / 100 + 2 || zeros[0] == zeros[1])
        return NULL;
    return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
}

static bool start_decoding(struct lines *lines)
{
    lines->started = true;
    const char *encoding = lines->source->encoding;
    if (encoding == NULL)
        encoding = guess_encoding(lines->raw, lines->raw_length);
    if (encoding == NULL)
        return true;
    lines->converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)lines->converter == -1) {
        lines->failed = true;
        return problem_set(lines->problem,
                           "unknown encoding \"%s\"; iconv --list shows those known", encoding);
    }
    lines->encoding = encoding;
    return true;
}

static void decode(struct lines *lines)
{
    size_t room = MOST_EXPANSION * (lines->raw_length + HELD_BACK);
    lines->text = grow_array(lines->text, &lines->capacity, lines->end + room + 1, 1);
    char *in = lines->raw;
    char *out = lines->text + lines->end;
    if (lines->encoding == NULL) {
        out = mempcpy(out, in, lines->raw_length);
        lines->raw_length = 0;
    } else {
        if (iconv(lines->converter, &in, &lines->raw_length, &out, &room) == (size_t)-1)
            lines->undecodable = errno != EINVAL || lines->at_end;
        if (lines->at_end)
            iconv(lines->converter, NULL, NULL, &out, &room);
        memmove(lines->raw, in, lines->raw_length);
    }
    lines->end = (size_t)(out - lines->text);
    *out = '\0';
}

static bool refill(struct lines *lines)
{
    lines->end -= lines->start;
    if (lines->start > 0)
        memmove(lines->text, lines->text + lines->start, lines->end);
    lines->start = 0;
    while (lines->raw_length < RAW_BYTES && !lines->at_end) {
        const ssize_t count = lines->source->read(lines->source, lines->raw + lines->raw_length,
                                                  RAW_BYTES - lines->raw_length, lines->problem);
        lines->failed = count < 0;
        if (lines->failed)
            return false;
        lines->at_end = count == 0;
        lines->raw_length += (size_t)count;
        lines->bytes_read += (size_t)count;
    }
    if (lines->bytes_read > SOURCE_MAX_BYTES || lines->number == UINT32_MAX - 1)
        return lines_refuse(lines, lines->number + 1, "the input passes the limit of 4 GiB");
    if (!lines->started && !start_decoding(lines))
        return false;
    decode(lines);
    return true;
}

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

const char *lines_peek(struct lines *lines)
{
    if (!lines->started && !lines->failed)
        refill(lines);
    const char *start = lines->text;
    while (strncmp(start, BYTE_ORDER_MARK, 3) == 0)
        start += 3;
    return start;
}

bool lines_have_failed(const struct lines *lines)
{
    return lines->failed;
}

const char *lines_name(const struct lines *lines)
{
    return lines->source->name;
}

void lines_allow(struct lines *lines, size_t longest_line)
{
    lines->longest_line = longest_line;
}

static const char *ending_at(const char *end_of_line)
{
    if (end_of_line[0] == '\r')
        return end_of_line[1] == '\n' ? "\r\n" : "\r";
    return end_of_line[0] == '\n' ? "\n" : "";
}

bool lines_next(struct lines *lines, struct line *line)
{
    char *text;
    size_t length = 0;
    for (;;) {
        if (lines->failed)
            return false;
        text = lines->text + lines->start;
        length += strcspn(text + length, "\r\n");
        const size_t available = lines->end - lines->start;
        const bool more_may_come = !lines->at_end && !lines->undecodable;
        if (length > lines->longest_line)
            return lines_refuse(lines, lines->number + 1,
                                "the line is longer than the limit of %zu MiB",
                                lines->longest_line >> 20);
        if (length < available && text[length] == '\0')
            return lines_refuse(lines, lines->number + 1,
                                "a zero byte: this is not text, or it needs --encoding");
        if (length == available && lines->undecodable)
            return lines_refuse(lines, lines->number + 1,
                                "not valid %s; --encoding sets the file's encoding",
                                lines->encoding);
        if (available == 0 && !more_may_come)
            return false;
        if (length + 1 < available || !more_may_come) /* a CR may be waiting for its LF */
            break;
        refill(lines);
    }

    const char *ending = ending_at(text + length);
    lines->start += length + strlen(ending);
    text[length] = '\0';
    *line =
        (struct line){.text = text, .length = length, .number = ++lines->number, .ending = ending};
    while (strncmp(line->text, BYTE_ORDER_MARK, 3) == 0) { /* files joined together have several */
        line->mark_bytes += 3;
        line->text += 3;
        line->length -= 3;
    }
    return utf8_valid_length(text) == length ||
           lines_refuse(lines, line->number,
                        "not valid UTF-8; set the file's encoding with --encoding, as in "
                        "--encoding WINDOWS-1251");
}

bool lines_close(struct lines *lines)
{
    const bool failed = lines->failed;
    if (lines->encoding != NULL)
        iconv_close(lines->converter);
    lines->source->close(lines->source);
    free(lines->text);
    free(lines);
    return !failed;
}
