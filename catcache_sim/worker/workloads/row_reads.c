/*
 * Models a sequential scan of pg_attribute. Each page is found in the buffer table, pinned and
 * locked, and each row is taken apart. Wider rows mean more pages. They also leave gaps between the
 * lines that are read, so that the CPU no longer fetches those ahead.
 *
 * Between two scans a backend does a megabyte of other work, which leaves the rows in the CPU's
 * last cache at best. Those of a long scan are often not even there, so each costs much more.
 *
 * Left out: the read stream and the resource owner, which add to each page; and the executor's work
 * on each row. That keeps the CPU from starting on the next, so here each row's place comes from
 * the one before.
 */
#include "recorder/trace/trace.h"
#include "support/random.h"
#include "worker/workloads/evict.h"
#include "worker/workloads/kernel.h"
#include "worker/workloads/pages.h"

#include <stdatomic.h>

enum {
    LONG_SCAN_ROWS = 4 * TRACE_SHORT_SCAN_ROWS, /* as in a database with some hundreds of tables */
    BUFFERS = 16384, /* 128 MB, of which only the catalog's pages are ever touched */
    TAG_WORDS = 5,
    LOCKS_OF_A_PAGE = 3, /* its partition of the table, its pin, and its content */
    READ_FIELDS = 4
};

/* An entry of the buffer table, and a buffer's descriptor. Each has a line to itself. */
struct line {
    atomic_uint word;
    char padding[CACHE_LINE - sizeof(atomic_uint)];
};

struct scan {
    struct line table[BUFFERS], descriptors[BUFFERS];
    struct other_work other_work;
    size_t places[BUFFERS]; /* the buffer of each page */
    char *buffers, *page;
    size_t field_count, field_offsets[READ_FIELDS];
    uint32_t row, row_count;
};

static struct scan *make_scan(uint32_t row_count, uint64_t random)
{
    struct scan *scan = allocate_zeroed(1, sizeof *scan);
    scan->row_count = row_count;
    random_order(&random, scan->places, BUFFERS);
    scan->buffers = fresh_memory((size_t)BUFFERS * PAGE_BYTES, MAP_SHARED);
    for (uint32_t row = 0; row < row_count; row++) {
        char *page = scan->buffers + scan->places[row / rows_in_page()] * PAGE_BYTES;
        fill_column(row_in(page, row % rows_in_page()) + TUPLE_HEADER, column_name_width(),
                    (struct column_type){.oid = (row + 1) % row_count});
    }
    const size_t name = TUPLE_HEADER + BEFORE_COLUMN_NAME;
    const size_t offsets[READ_FIELDS] = {0, TUPLE_HEADER, name - 1, name + column_name_width() - 1};
    memcpy(scan->field_offsets, offsets, sizeof offsets);
    scan->field_count = READ_FIELDS;
    return scan;
}

static void *prepare_short(const struct workload_options *options)
{
    return make_scan(TRACE_SHORT_SCAN_ROWS, options->seed);
}

static void *prepare_long(const struct workload_options *options)
{
    return make_scan(LONG_SCAN_ROWS, options->seed);
}

/* ReadBuffer and heap_prepare_pagescan. The table's entries are all 0, as it has no chains here. */
static char *read_page(struct scan *scan, size_t page)
{
    const uint32_t tag[TAG_WORDS] = {[TAG_WORDS - 1] = (uint32_t)page};
    const uint32_t entry = scan->table[pgname_hash_bytes(tag, sizeof tag) % BUFFERS].word;
    const size_t buffer = scan->places[page + entry];
    for (int lock = 0; lock < LOCKS_OF_A_PAGE; lock++) {
        atomic_fetch_add(&scan->descriptors[buffer].word, 1);
        atomic_fetch_sub(&scan->descriptors[buffer].word, 1);
    }
    return scan->buffers + buffer * PAGE_BYTES;
}

/* slot_deform_heap_tuple: one loop reads every field, and a field tells where the next one is. */
static const char *deform(const struct scan *scan, const char *row)
{
    for (size_t field = 0; field < scan->field_count; field++)
        row += row[scan->field_offsets[field]]; /* by 0 */
    return row + TUPLE_HEADER;
}

static void run(void *state, size_t operations, struct tally *tally)
{
    struct scan *scan = state;
    for (size_t i = 0; i < operations; i++) {
        if (scan->row % rows_in_page() == 0)
            scan->page = read_page(scan, scan->row / rows_in_page());
        scan->row =
            type_of_column(deform(scan, row_in(scan->page, scan->row % rows_in_page()))).oid;
        tally->checksum = checksum_add(tally->checksum, scan->row);
    }
}

static void warm_up(void *state)
{
    struct scan *scan = state;
    run(scan, scan->row_count, &(struct tally){0});
    do_other_work(&scan->other_work);
}

static size_t period(const void *state)
{
    const struct scan *scan = state;
    return scan->row_count;
}

const struct engine row_reads_engine = {
    .prepare = prepare_short, .run = run, .period = period, .warm_up = warm_up};
const struct engine long_scans_engine = {
    .prepare = prepare_long, .run = run, .period = period, .warm_up = warm_up};
