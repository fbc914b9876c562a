#include "recorder/module/plans.h"

#include "recorder/module/catalog_rows.h"
#include "recorder/module/output.h"

#include "executor/executor.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/plancat.h"
#include "utils/rel.h"

enum {
    /* After planning so many others, a backend has lost a relation from the CPU's nearer caches. */
    RECENT_RELATIONS = 32,
    /* Making a plan of so many nodes takes about a megabyte, which empties those caches too. */
    LARGE_PLAN_NODES = 12
};

uint64 filled_columns;
uint64 large_plan_columns;
uint64 cold_columns;
uint64 copied_names;

static uint64 recent_columns; /* of the recent relations that were planned since the last query */

static get_relation_info_hook_type earlier_relation_hook;
static ExecutorStart_hook_type earlier_start_hook;
static ExecutorEnd_hook_type earlier_end_hook;

static bool was_planned_recently(Oid relation)
{
    static Oid recent[RECENT_RELATIONS];
    static size_t oldest;
    for (size_t i = 0; i < RECENT_RELATIONS; i++)
        if (recent[i] == relation)
            return true;
    recent[oldest] = relation;
    oldest = (oldest + 1) % RECENT_RELATIONS;
    return false;
}

static void plan_relation(PlannerInfo *root, Oid relation, bool is_parent, RelOptInfo *info)
{
    if (earlier_relation_hook != NULL)
        earlier_relation_hook(root, relation, is_parent, info);
    if (was_planned_recently(relation))
        recent_columns += (uint64)info->max_attr;
    else
        cold_columns += (uint64)info->max_attr;
}

struct plan_size {
    uint64 nodes, columns;
};

static bool measure_plan(PlanState *node, void *context)
{
    struct plan_size *size = context;
    size->nodes++;
    if (node->ps_ResultTupleDesc != NULL)
        size->columns += (uint64)node->ps_ResultTupleDesc->natts;
    return planstate_tree_walker(node, measure_plan, size);
}

static void count_columns(PlanState *plan)
{
    struct plan_size size = {0};
    measure_plan(plan, &size);
    if (size.nodes < LARGE_PLAN_NODES) {
        filled_columns += size.columns;
    } else {
        large_plan_columns += size.columns;
        cold_columns += recent_columns;
    }
    recent_columns = 0;
}

static uint64 rows_returned_by(const PlanState *node)
{
    if (node->instrument == NULL)
        return 0;
    return (uint64)(node->instrument->ntuples + node->instrument->tuplecount);
}

/* A hashed aggregate keeps one row for each group. Most nodes only pass on pointers into a row. */
static uint64 rows_copied_by(const PlanState *node)
{
    if (IsA(node, AggState) && ((const Agg *)node->plan)->aggstrategy == AGG_HASHED)
        return rows_returned_by(node);
    if (IsA(node, SortState) || IsA(node, IncrementalSortState) || IsA(node, HashState) ||
        IsA(node, MaterialState))
        return rows_returned_by(outerPlanState(node));
    return 0;
}

/* Names are told by their width, which takes in the domains of information_schema. */
static bool count_copied_names(PlanState *node, void *context)
{
    const uint64 rows = rows_copied_by(node);
    if (rows > 0)
        copied_names += rows * name_columns_in(outerPlanState(node)->ps_ResultTupleDesc);
    return planstate_tree_walker(node, count_copied_names, context);
}

static bool reads_catalog(const PlannedStmt *plan)
{
    for (int i = 0; i < list_length(plan->relationOids); i++)
        if (is_catalog(list_nth_oid(plan->relationOids, i)))
            return true;
    return false;
}

/* A copy of rows from information_schema has columns of names, without anyone asking for them. */
static void note_tables_with_names(const EState *state)
{
    for (Index i = 0; i < state->es_range_table_size; i++) {
        Relation table = state->es_relations[i];
        if (table != NULL)
            note_catalog(RelationGetRelid(table), RelationGetDescr(table));
    }
}

static void start_query(QueryDesc *query, int flags)
{
    if (is_recording && reads_catalog(query->plannedstmt))
        query->instrument_options |= INSTRUMENT_ROWS;
    (earlier_start_hook != NULL ? earlier_start_hook : standard_ExecutorStart)(query, flags);
    if (!is_recording)
        return;
    count_columns(query->planstate);
    note_tables_with_names(query->estate);
    if (reads_catalog(query->plannedstmt))
        begin_catalog_work();
}

static void end_query(QueryDesc *query)
{
    if (is_recording && reads_catalog(query->plannedstmt)) {
        count_copied_names(query->planstate, NULL);
        count_catalog_work();
    }
    (earlier_end_hook != NULL ? earlier_end_hook : standard_ExecutorEnd)(query);
}

void watch_plans(void)
{
    earlier_relation_hook = get_relation_info_hook;
    get_relation_info_hook = plan_relation;
    earlier_start_hook = ExecutorStart_hook;
    ExecutorStart_hook = start_query;
    earlier_end_hook = ExecutorEnd_hook;
    ExecutorEnd_hook = end_query;
}
