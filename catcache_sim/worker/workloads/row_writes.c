/*
 * Models DDL that adds a row to pg_attribute. The row is formed, put in a page, summed and copied
 * into the log. For each new page the file is extended and a new buffer is cleared, and each full
 * page of the log is written. Most of the time is the kernel's, for those pages.
 *
 * Left out: index entries, which hold a name without its padding; pruning; and the relation cache,
 * which reads the row again after each change.
 */
#include "worker/workloads/kernel.h"
#include "worker/workloads/pages.h"

enum {
    ROWS = 1024 /* after which all is given back, and used afresh */
};

struct writes {
    char *buffers, *log_buffers;
    int file, log_file;
    size_t row, logged_bytes;
    char formed[PAGE_BYTES];
};

static size_t buffer_bytes(void)
{
    return (ROWS / rows_in_page() + 1) * PAGE_BYTES;
}

static void start_afresh(struct writes *writes)
{
    writes->buffers = fresh_memory(buffer_bytes(), MAP_SHARED);
    writes->log_buffers = fresh_memory(buffer_bytes(), MAP_SHARED);
    writes->file = temporary_file();
    writes->log_file = temporary_file();
    writes->row = 0;
    writes->logged_bytes = 0;
}

static void give_back(const struct writes *writes)
{
    munmap(writes->buffers, buffer_bytes());
    munmap(writes->log_buffers, buffer_bytes());
    close(writes->file);
    close(writes->log_file);
}

static void *prepare(const struct workload_options *options)
{
    (void)options;
    struct writes *writes = allocate_zeroed(1, sizeof *writes);
    start_afresh(writes);
    return writes;
}

/* RelationPutHeapTuple, and RelationAddBlocks when the page is full */
static void put_in_page(struct writes *writes)
{
    char *page = writes->buffers + writes->row / rows_in_page() * PAGE_BYTES;
    if (writes->row % rows_in_page() == 0) {
        memset(page, 0, PAGE_BYTES);
        append_to_file(writes->file, page, PAGE_BYTES);
    }
    memcpy(row_in(page, writes->row % rows_in_page()), writes->formed, row_width());
}

/* XLogInsert. A multiplication takes as long as the CPU's instruction for a CRC does. */
static void log_row(struct writes *writes)
{
    uint64_t sum = 0;
    for (size_t at = 0; at < row_width(); at += sizeof sum) {
        uint64_t word;
        memcpy(&word, writes->formed + at, sizeof word);
        sum = checksum_add(sum, word);
    }
    memcpy(writes->formed, &sum, sizeof sum);
    memcpy(writes->log_buffers + writes->logged_bytes, writes->formed, row_width());
    const size_t page = writes->logged_bytes / PAGE_BYTES;
    writes->logged_bytes += row_width();
    if (writes->logged_bytes / PAGE_BYTES > page)
        append_to_file(writes->log_file, writes->log_buffers + page * PAGE_BYTES, PAGE_BYTES);
}

static void run(void *state, size_t operations, struct tally *tally)
{
    struct writes *writes = state;
    for (size_t i = 0; i < operations; i++) {
        char *column = writes->formed + TUPLE_HEADER;
        memset(writes->formed, 0, row_width());
        fill_column(column, column_name_width(),
                    (struct column_type){.oid = (uint32_t)writes->row});
        put_in_page(writes);
        log_row(writes);
        tally->checksum = checksum_add(tally->checksum, type_of_column(column).oid);
        if (++writes->row == ROWS) {
            give_back(writes);
            start_afresh(writes);
        }
    }
}

static size_t period(const void *state)
{
    (void)state;
    return ROWS;
}

const struct engine row_writes_engine = {.prepare = prepare, .run = run, .period = period};
