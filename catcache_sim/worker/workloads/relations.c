/*
 * Models the planner going through the columns of a relation that it has not seen for a while, as
 * make_inh_translation_list does for each partition. No more instructions run at a larger size, but
 * each column lies in lines of its own, and each descriptor in more pages.
 *
 * Each pass finds the descriptors in none of the CPU's caches. A server may find them in the last
 * one, but it pays again for whatever they push out of the others.
 *
 * Left out: the nodes that are made for each column. They keep the CPU from reading ahead, so here
 * each column's place comes from the one before.
 */
#include "layout/rows.h"
#include "support/fail.h"
#include "support/random.h"
#include "worker/workloads/columns.h"
#include "worker/workloads/evict.h"

enum {
    RELATIONS = 1024,
    COLUMNS = 8,
    DESCRIPTOR_HEADER = 24 + COLUMNS * 16, /* TupleDescData, and the compact attributes */
    REST_OF_ENTRY = 2048                   /* the other chunks of a table and its index */
};

struct relations {
    char *memory;
    uint32_t next; /* a column's offset, which the column before has in place of its type */
};

static size_t descriptor_width(void)
{
    return DESCRIPTOR_HEADER + COLUMNS * column_width();
}

static size_t entry_width(void)
{
    return REST_OF_ENTRY + chunk_size(descriptor_width());
}

static uint32_t offset_of(const size_t *order, size_t column)
{
    const size_t relation = order[column / COLUMNS % RELATIONS];
    return (uint32_t)(relation * entry_width() + DESCRIPTOR_HEADER +
                      column % COLUMNS * column_width());
}

static void *prepare(const struct workload_options *options)
{
    static size_t order[RELATIONS];
    uint64_t random = options->seed;
    random_order(&random, order, RELATIONS);
    struct relations *relations = allocate_zeroed(1, sizeof *relations);
    relations->memory = allocate_zeroed(RELATIONS, entry_width());
    relations->next = offset_of(order, 0);
    for (uint32_t column = 0; column < RELATIONS * COLUMNS; column++)
        fill_column(relations->memory + offset_of(order, column), column_name_width(),
                    (struct column_type){offset_of(order, column + 1), column});
    return relations;
}

static void run(void *state, size_t operations, struct tally *tally)
{
    struct relations *relations = state;
    for (size_t i = 0; i < operations; i++) {
        const char *column = relations->memory + relations->next;
        const bool is_parents = strcmp(column + BEFORE_COLUMN_NAME, COLUMN_NAME) == 0;
        const struct column_type type = type_of_column(column + (is_parents ? 0 : 1));
        tally->checksum = checksum_add(tally->checksum, type.collation);
        relations->next = type.oid;
    }
}

static void evict_descriptors(void *state)
{
    const struct relations *relations = state;
    for (size_t relation = 0; relation < RELATIONS; relation++)
        evict_from_cpu(relations->memory + relation * entry_width(), descriptor_width());
}

static size_t period(const void *state)
{
    (void)state;
    return (size_t)RELATIONS * COLUMNS;
}

const struct engine relations_engine = {
    .prepare = prepare, .run = run, .period = period, .warm_up = evict_descriptors};
