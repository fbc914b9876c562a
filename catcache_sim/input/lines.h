/* A source as lines of valid UTF-8, whatever its encoding, byte-order mark and line ends. */
#ifndef INPUT_LINES_H
#define INPUT_LINES_H

#include "input/source.h"

#include <stdint.h>

enum {
    LINE_MAX_BYTES = 1 << 20
};

struct line {
    char *text; /* terminated; the caller may change it until the next line is read */
    size_t length;
    size_t mark_bytes; /* of byte-order marks just before `text`, which within quotes are data */
    uint32_t number;
    const char *ending; /* "\n", "\r\n", "\r", or "" at the end of the source */
};

struct lines;

/* Takes the source over. A line may have LINE_MAX_BYTES, unless more is allowed. */
struct lines *lines_open(struct source source);
void lines_allow(struct lines *lines, size_t longest_line);
void lines_close(struct lines *lines);

/* Before the first line is read: the start of the text, not yet checked. */
const char *lines_peek(struct lines *lines);

const char *lines_name(const struct lines *lines);

/* False at the end. */
bool lines_next(struct lines *lines, struct line *line);

/* Fails with "source:line: ...". */
PRINTF_LIKE(3)
_Noreturn void lines_refuse(struct lines *lines, uint32_t number, const char *format, ...);

/* Each line ends in LF. It lasts until exit. */
char *read_whole_text(struct source source);

#endif
