#include "input/lines.h"

#include "support/system/text.h"
#include "support/visible.h"

#include <errno.h>
#include <iconv.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    RAW_BYTES = 64 << 10,
    MOST_WHOLE_BYTES = 256 << 20,
    MOST_EXPANSION = 4,
    HELD_BACK = 2 /* characters that iconv may keep, in case an accent follows */
};

struct lines {
    struct source source;
    const char *encoding; /* NULL while the bytes need no conversion */
    iconv_t converter;
    bool started, at_end, undecodable;
    uint32_t number;
    uint64_t bytes_read;
    size_t longest_line, raw_length, start, end, capacity;
    char *text;
    char raw[RAW_BYTES];
};

struct lines *lines_open(struct source source)
{
    struct lines *lines = allocate_zeroed(1, sizeof *lines);
    lines->source = source;
    lines->longest_line = LINE_MAX_BYTES;
    lines->text = allocate_zeroed(1, 1);
    return lines;
}

void lines_refuse(struct lines *lines, uint32_t number, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *cause = text_of_arguments(format, arguments);
    va_end(arguments);
    const char *name = lines->source.name;
    lines_close(lines); /* which ends a database's transaction */
    fail("%s:%u: %s", name, number, cause);
}

/* By the byte-order mark. NULL without one, or with that of UTF-8. */
static const char *marked_encoding(const char *bytes, size_t length)
{
    if (length >= 4 &&
        (memcmp(bytes, "\xff\xfe\0\0", 4) == 0 || memcmp(bytes, "\0\0\xfe\xff", 4) == 0))
        return "UTF-32";
    if (length >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0))
        return "UTF-16";
    return NULL;
}

static void start_decoding(struct lines *lines)
{
    lines->started = true;
    const char *encoding = lines->source.encoding;
    if (encoding == NULL)
        encoding = marked_encoding(lines->raw, lines->raw_length);
    if (encoding == NULL)
        return;
    lines->converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)lines->converter == -1)
        fail("unknown encoding \"%s\"; iconv --list shows those known", encoding);
    lines->encoding = encoding;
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

static void refill(struct lines *lines)
{
    lines->end -= lines->start;
    if (lines->start > 0)
        memmove(lines->text, lines->text + lines->start, lines->end);
    lines->start = 0;
    while (lines->raw_length < RAW_BYTES && !lines->at_end) {
        const size_t count = lines->source.read(&lines->source, lines->raw + lines->raw_length,
                                                RAW_BYTES - lines->raw_length);
        lines->at_end = count == 0;
        lines->raw_length += count;
        lines->bytes_read += count;
    }
    if (lines->bytes_read > SOURCE_MAX_BYTES || lines->number == UINT32_MAX - 1)
        lines_refuse(lines, lines->number + 1, "the input passes the limit of 4 GiB");
    if (!lines->started)
        start_decoding(lines);
    decode(lines);
}

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

const char *lines_peek(struct lines *lines)
{
    if (!lines->started)
        refill(lines);
    const char *start = lines->text;
    while (strncmp(start, BYTE_ORDER_MARK, 3) == 0)
        start += 3;
    return start;
}

const char *lines_name(const struct lines *lines)
{
    return lines->source.name;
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
        text = lines->text + lines->start;
        length += strcspn(text + length, "\r\n");
        const size_t available = lines->end - lines->start;
        const bool more_may_come = !lines->at_end && !lines->undecodable;
        if (length > lines->longest_line)
            lines_refuse(lines, lines->number + 1, "the line is longer than the limit of %zu MiB",
                         lines->longest_line >> 20);
        if (length < available && text[length] == '\0')
            lines_refuse(lines, lines->number + 1,
                         "a zero byte: this is not text, or it needs --encoding");
        if (length == available && lines->undecodable)
            lines_refuse(lines, lines->number + 1,
                         "not valid %s; --encoding sets the file's encoding", lines->encoding);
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
    if (utf8_valid_length(text) < length)
        lines_refuse(lines, line->number,
                     "not valid UTF-8; set the file's encoding with --encoding, as in "
                     "--encoding WINDOWS-1251");
    return true;
}

void lines_close(struct lines *lines)
{
    if (lines->encoding != NULL)
        iconv_close(lines->converter);
    lines->source.close(&lines->source);
    free(lines->text);
    free(lines);
}

char *read_whole_text(struct source source)
{
    struct lines *lines = lines_open(source);
    lines_allow(lines, MOST_WHOLE_BYTES);
    char *whole;
    size_t length;
    FILE *file = must_have(open_memstream(&whole, &length));
    for (struct line line; lines_next(lines, &line);) {
        fprintf(file, "%s\n", line.text);
        if (ftell(file) > MOST_WHOLE_BYTES)
            lines_refuse(lines, line.number, "the file passes the limit of 256 MiB");
    }
    if (fclose(file) != 0)
        fail("out of memory");
    lines_close(lines);
    char *kept = text_of("%s", whole);
    free(whole);
    return kept;
}
