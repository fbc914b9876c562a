/*
 * Models a backend that loads a name into its caches, as load_relcache_init_file does for each
 * column of the catalogs. The column is read from a file into memory that the process has not
 * touched yet, and which it gives back at its end. Most of the time is the kernel's, for the pages.
 *
 * Left out: that the allocator rounds small descriptors up, by a third on average.
 */
#include "worker/workloads/columns.h"
#include "worker/workloads/kernel.h"

enum {
    COLUMNS = 1024, /* about what a new backend loads */
    STREAM_BUFFER = 4096
};

struct start {
    int file;
    char *memory;
    size_t column, read_bytes;
    char buffer[STREAM_BUFFER];
};

static size_t file_bytes(void)
{
    return round_up(COLUMNS * column_width(), STREAM_BUFFER);
}

static void *prepare(const struct workload_options *options)
{
    (void)options;
    struct start *start = allocate_zeroed(1, sizeof *start);
    char *content = fresh_memory(file_bytes(), MAP_PRIVATE);
    for (uint32_t i = 0; i < COLUMNS; i++)
        fill_column(content + i * column_width(), column_name_width(),
                    (struct column_type){.oid = i});
    start->file = temporary_file();
    append_to_file(start->file, content, file_bytes());
    munmap(content, file_bytes());
    return start;
}

/* fread, through its buffer */
static void read_up_to(struct start *start, size_t end)
{
    for (; start->read_bytes < end; start->read_bytes += STREAM_BUFFER) {
        const ssize_t count =
            pread(start->file, start->buffer, STREAM_BUFFER, (off_t)start->read_bytes);
        require_of_kernel(count == STREAM_BUFFER, "read a temporary file");
        memcpy(start->memory + start->read_bytes, start->buffer, STREAM_BUFFER);
    }
}

static void run(void *state, size_t operations, struct tally *tally)
{
    struct start *start = state;
    for (size_t i = 0; i < operations; i++) {
        if (start->column == 0) {
            start->memory = fresh_memory(file_bytes(), MAP_PRIVATE);
            start->read_bytes = 0;
        }
        read_up_to(start, (start->column + 1) * column_width());
        const char *column = start->memory + start->column * column_width();
        tally->checksum = checksum_add(tally->checksum, type_of_column(column).oid);
        start->column = (start->column + 1) % COLUMNS;
        if (start->column == 0)
            munmap(start->memory, file_bytes());
    }
}

static size_t period(const void *state)
{
    (void)state;
    return COLUMNS;
}

const struct engine start_engine = {.prepare = prepare, .run = run, .period = period};
