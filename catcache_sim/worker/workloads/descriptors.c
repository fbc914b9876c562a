/*
 * Models ExecTypeFromTL: each node of a plan gets a descriptor of its result, with a padded name
 * for each column. The rest of the node's state lies between two descriptors. There are as many as
 * leave the CPU's first cache before they are filled again, which in a server the rest of the query
 * sees to. A plan of many nodes goes through so much memory that they leave the other caches too.
 *
 * Half of the columns have no name, as those of inner nodes mostly do not. Theirs is cleared by a
 * memset of constant size. On x86-64, gcc makes that a slow string instruction from 128 bytes on.
 *
 * Left out: what the search for each column's type does, but for its stores, which have to wait
 * behind those of the name; and the lines that wider descriptors push out of the caches.
 */
#include "support/fail.h"
#include "support/random.h"
#include "worker/workloads/columns.h"
#include "worker/workloads/evict.h"

enum {
    NODES = 128,
    COLUMNS = 8,
    REST_OF_NODE = 8192,
    STORES_OF_A_SEARCH = 40
};

struct plan {
    char *memory;
    size_t order[NODES];
    uint32_t next;
    volatile size_t stores; /* each is read again, as a count of references is */
};

static char *descriptor_of(const struct plan *plan, size_t node)
{
    return plan->memory + plan->order[node] * (REST_OF_NODE + COLUMNS * column_width());
}

static void *prepare(const struct workload_options *options)
{
    struct plan *plan = allocate_zeroed(1, sizeof *plan);
    uint64_t random = options->seed;
    random_order(&random, plan->order, NODES);
    plan->memory = allocate_zeroed(NODES, REST_OF_NODE + COLUMNS * column_width());
    for (size_t node = 0; node < NODES; node++) /* so that no turn pays for the pages */
        memset(descriptor_of(plan, node), 1, COLUMNS * column_width());
    return plan;
}

/* TupleDescInitEntry */
static void init_entry(struct plan *plan, char *column, bool has_name, struct column_type type)
{
    if (has_name)
        fill_column(column, column_name_width(), type);
    else
        fill_unnamed_column(column, type);
    for (size_t i = 0; i < STORES_OF_A_SEARCH; i++)
        plan->stores++;
}

static void run(void *state, size_t operations, struct tally *tally)
{
    struct plan *plan = state;
    for (size_t i = 0; i < operations; i++) {
        const size_t node = plan->next / COLUMNS;
        char *column = descriptor_of(plan, node) + plan->next % COLUMNS * column_width();
        init_entry(plan, column, node % 2 == 0, (struct column_type){.oid = plan->next + 1});
        plan->next = type_of_column(column).oid % (NODES * COLUMNS);
        tally->checksum = checksum_add(tally->checksum, plan->next);
    }
}

static void evict_descriptors(void *state)
{
    for (size_t node = 0; node < NODES; node++)
        evict_from_cpu(descriptor_of(state, node), COLUMNS * column_width());
}

static size_t period(const void *state)
{
    (void)state;
    return (size_t)NODES * COLUMNS;
}

const struct engine descriptors_engine = {.prepare = prepare, .run = run, .period = period};
const struct engine large_plans_engine = {
    .prepare = prepare, .run = run, .period = period, .warm_up = evict_descriptors};
