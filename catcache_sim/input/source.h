/* Where bytes come from: a file, memory or a database. */
#ifndef INPUT_SOURCE_H
#define INPUT_SOURCE_H

#include "support/fail.h"

#include <stdint.h>
#include <sys/types.h>

struct source {
    const char *name;     /* for messages */
    const char *encoding; /* iconv's name; NULL to go by the byte-order mark, or else UTF-8 */
    size_t (*read)(struct source *source, char *buffer, size_t size); /* 0 at the end */
    void (*close)(struct source *source);
    void *handle;
    const char *bytes;
    size_t length;
};

#define SOURCE_MAX_LINES (20000000 + 500000) /* with room for a header, or a trace's relations */
#define SOURCE_MAX_BYTES ((uint64_t)4 << 30)

/* "-" is standard input. A gzipped file is unpacked. */
struct source source_from_file(const char *path);
struct source source_from_memory(const char *name, const void *bytes, size_t length);

/* Hands out what is in `bytes` and `length`. */
size_t source_read_memory(struct source *source, char *buffer, size_t size);

#endif
