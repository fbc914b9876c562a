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
};

#define SOURCE_MAX_LINES (20000000 + 500000) /* with room for a header, or a trace's relations */
#define SOURCE_MAX_BYTES ((uint64_t)4 << 30)

/* "-" is standard input. What is gzipped is unpacked. */
struct source source_from_file(const char *path);
struct source source_from_memory(const char *name, const void *bytes, size_t length);

enum {
    MOST_OUTPUTS = 2
};

/* How the files that a user names are opened. Zeros will do. */
struct input_settings {
    const char *encoding; /* iconv's name, or NULL */
    /* What the command will write, which therefore must not be an input. */
    struct {
        const char *path;   /* or NULL */
        const char *option; /* that named it, for the message */
    } outputs[MOST_OUTPUTS];
};

struct source source_from_input(const struct input_settings *settings, const char *path);

/* The files of input/data, built into the driver so that it runs from anywhere. */

enum bundled {
    BUNDLED_NOTHING,
    BUNDLED_CATALOG,
    BUNDLED_PGBENCH,
    BUNDLED_PGBENCH_INIT,
    BUNDLED_ORM,
    BUNDLED_PARTITIONS,
    BUNDLED_DDL,
    BUNDLED_INTROSPECTION,
    BUNDLED_EXPORT_QUERY
};

#define BUNDLED_CATALOG_NAME "PostgreSQL 18's built-in catalog"

struct source bundled_source(enum bundled which);

/* The encodings that a database can have, under PostgreSQL's names and the usual others. */

struct server_encoding {
    const char *name;
    const char *iconv_name; /* NULL if the bytes are stored as they come */
};

/* Ends with a NULL name. */
extern const struct server_encoding server_encodings[];

/* NULL if there is none. */
const struct server_encoding *find_server_encoding(const char *name);

/* For a file's encoding, which may be any that iconv knows. NULL, given or returned, is Unicode. */
const char *iconv_name_for(const char *name);

#endif
