/*
 * Models ExecTypeFromTL: each node of a plan gets a descriptor of its result, with a padded name
 * for each column. There are as many as leave the CPU's first cache before they are filled again,
 * which in a server the rest of the query sees to.
 *
 * Left out: looking up each column's type, which is a search of the catalog cache.
 */
#include "support/fail.h"
#include "worker/workloads/columns.h"

enum {
    COLUMNS = 512
};

struct descriptors {
    char *columns;
    uint32_t next;
};

static void *prepare(const struct workload_options *options)
{
    (void)options;
    struct descriptors *descriptors = allocate_zeroed(1, sizeof *descriptors);
    descriptors->columns = allocate_zeroed(COLUMNS, column_width());
    return descriptors;
}

static void run(void *state, size_t operations, struct tally *tally)
{
    struct descriptors *descriptors = state;
    for (size_t i = 0; i < operations; i++) {
        char *column = descriptors->columns + descriptors->next * column_width();
        fill_column(column, column_name_width(), (struct column_type){.oid = descriptors->next});
        tally->checksum = checksum_add(tally->checksum, type_of_column(column).oid);
        descriptors->next = (descriptors->next + 1) % COLUMNS;
    }
}

static size_t period(const void *state)
{
    (void)state;
    return COLUMNS;
}

const struct engine descriptors_engine = {.prepare = prepare, .run = run, .period = period};
