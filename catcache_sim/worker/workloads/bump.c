#include "worker/workloads/bump.h"

#include "layout/chunk_size.h"
#include "support/fail.h"

#include <pgname/pgname.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCK_BYTES = 64 << 10,
    ALIGNMENT = 4
};

struct bump_block {
    struct bump_block *next;
    char bytes[];
};

char *bump_allocate(struct bump_context *context, size_t size)
{
    size = round_up(size, ALIGNMENT);
    if (size > context->unused_bytes) {
        context->unused_bytes = size > BLOCK_BYTES ? size : BLOCK_BYTES;
        struct bump_block *block =
            allocate_zeroed(1, sizeof *block + context->unused_bytes + sizeof(pgname));
        block->next = context->blocks;
        context->blocks = block;
        context->unused = block->bytes;
    }
    char *memory = context->unused;
    context->unused += size;
    context->unused_bytes -= size;
    return memory;
}

void bump_undo(struct bump_context *context, size_t size)
{
    size = round_up(size, ALIGNMENT);
    context->unused -= size;
    context->unused_bytes += size;
    memset(context->unused, 0, size);
}

void bump_free(struct bump_context *context)
{
    while (context->blocks != NULL) {
        struct bump_block *block = context->blocks;
        context->blocks = block->next;
        free(block);
    }
    *context = (struct bump_context){0};
}
