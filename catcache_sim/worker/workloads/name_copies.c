/*
 * Models a name that a query sorts or hashes. heap_form_minimal_tuple zeroes a tuple and copies the
 * name into it, padding and all, and the node then copies the tuple into its own memory.
 *
 * Left out: the comparisons and the hash, which stop at the zero byte.
 */
#include "support/fail.h"
#include "worker/workloads/columns.h"
#include "worker/workloads/evict.h"

enum {
    TUPLES = 2048,
    REST_OF_TUPLE = 32 /* its headers, and an oid */
};

struct copies {
    char *sources, *formed, *kept;
    size_t width; /* of a tuple; the server does not know it when it is compiled */
    uint32_t next;
    struct other_work other_work;
};

static void *prepare(const struct workload_options *options)
{
    (void)options;
    struct copies *copies = allocate_zeroed(1, sizeof *copies);
    copies->width = REST_OF_TUPLE + column_name_width();
    copies->sources = allocate_zeroed(TUPLES, column_width());
    copies->formed = allocate_zeroed(1, copies->width);
    copies->kept = allocate_zeroed(TUPLES, copies->width);
    for (size_t i = 0; i < TUPLES; i++)
        fill_column(copies->sources + i * column_width(), column_name_width(),
                    (struct column_type){0});
    return copies;
}

static void run(void *state, size_t operations, struct tally *tally)
{
    struct copies *copies = state;
    for (size_t i = 0; i < operations; i++) {
        const char *name = copies->sources + copies->next * column_width() + BEFORE_COLUMN_NAME;
        char *kept = copies->kept + copies->next * copies->width;
        memset(copies->formed, 0, copies->width);
        memcpy(copies->formed + REST_OF_TUPLE, name, copies->width - REST_OF_TUPLE);
        memcpy(kept, copies->formed, copies->width);
        tally->checksum = checksum_add(tally->checksum, (uint64_t)kept[REST_OF_TUPLE]);
        copies->next = (copies->next + 1) % TUPLES;
    }
}

static void warm_up(void *state)
{
    struct copies *copies = state;
    run(copies, TUPLES, &(struct tally){0});
    do_other_work(&copies->other_work);
}

static size_t period(const void *state)
{
    (void)state;
    return TUPLES;
}

const struct engine name_copies_engine = {
    .prepare = prepare, .run = run, .period = period, .warm_up = warm_up};
