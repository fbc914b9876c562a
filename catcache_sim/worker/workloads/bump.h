/* Like the server's bump context: memory that is handed out in order and freed all at once. */
#ifndef WORKER_WORKLOADS_BUMP_H
#define WORKER_WORKLOADS_BUMP_H

#include <stddef.h>

/* Start from zeros. */
struct bump_context {
    struct bump_block *blocks;
    char *unused;
    size_t unused_bytes;
};

/* Zeroed, aligned to four bytes, and followed by a whole name's worth of readable bytes. */
char *bump_allocate(struct bump_context *context, size_t size);

/* Takes back the last allocation, which had this size. */
void bump_undo(struct bump_context *context, size_t size);
void bump_free(struct bump_context *context);

#endif
