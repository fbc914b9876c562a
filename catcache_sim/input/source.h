/* Where bytes come from: a file, memory or a database. */
#ifndef INPUT_SOURCE_H
#define INPUT_SOURCE_H

#include "support/fail.h"

#include <stdint.h>
#include <sys/types.h>

struct source {
    const char *name; /* for messages */
    const char
        *encoding; /* iconv's name for it; NULL to go by the byte-order mark, or else UTF-8 */
    /* 0 at the end; -1 with the problem set. */
    ssize_t (*read)(struct source *source, char *buffer, size_t size, struct problem *problem);
    void (*close)(struct source *source);
    void *handle;
    const char *bytes;
    size_t length;
};

#define SOURCE_MAX_LINES (20000000 + 500000) /* with room for a header, or a trace's relations */
#define SOURCE_MAX_BYTES ((uint64_t)4 << 30)

/* "-" is standard input. A gzipped file is unpacked. */
bool source_open_file(struct source *source, const char *path, struct problem *problem);
struct source source_from_memory(const char *name, const void *bytes, size_t length);

/* Hands out what is in `bytes` and `length`. */
ssize_t source_read_memory(struct source *source, char *buffer, size_t size,
                           struct problem *problem);

#endif
