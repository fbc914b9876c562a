#include "recorder/module/statements.h"

#include "access/transam.h"
#include "executor/executor.h"
#include "nodes/nodeFuncs.h"
#include "parser/analyze.h"
#include "tcop/utility.h"

#include <time.h>

#if PG_VERSION_NUM >= 140000
#define AND_JUMBLE(jumble) , jumble
#else
#define AND_JUMBLE(jumble)
#endif

uint64 parsed_statements;
uint64 operator_searches;
uint64 catalog_query_ns;

static post_parse_analyze_hook_type earlier_analyze_hook;
static ExecutorStart_hook_type earlier_start_hook;
static ExecutorEnd_hook_type earlier_end_hook;

/* Only the latest is timed, since one that fails never ends. */
static const QueryDesc *catalog_query;
static uint64 catalog_query_start_ns;

uint64 cpu_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (uint64)now.tv_sec * 1000000000 + (uint64)now.tv_nsec;
}

/* The parser searched its operator cache once for each of these. */
static bool count_operators(Node *node, void *context)
{
    if (node == NULL)
        return false;
    if (IsA(node, Query))
        return query_tree_walker((Query *)node, count_operators, context, 0);
    if (IsA(node, OpExpr) || IsA(node, DistinctExpr) || IsA(node, NullIfExpr) ||
        IsA(node, ScalarArrayOpExpr))
        operator_searches++;
    if (IsA(node, RowCompareExpr))
        operator_searches += (uint64)list_length(((RowCompareExpr *)node)->opnos);
    return expression_tree_walker(node, count_operators, context);
}

/* When such a statement runs, some releases show the hook its query again. It is counted then. */
static bool comes_to_hook_again(const Node *statement)
{
    if (IsA(statement, ExplainStmt))
        return PG_VERSION_NUM >= 140000;
    return PG_VERSION_NUM >= 180000;
}

/* These statements are analysed with what they hold, where a walk of the query does not look. */
static void count_held_operators(Node *statement)
{
    if (IsA(statement, CallStmt))
        count_operators((Node *)((CallStmt *)statement)->funcexpr, NULL);
    else if (!comes_to_hook_again(statement))
        count_operators((Node *)UtilityContainsQuery(statement), NULL);
}

static void after_analysis(ParseState *state, Query *query AND_JUMBLE(JumbleState *jumble))
{
    if (earlier_analyze_hook != NULL)
        earlier_analyze_hook(state, query AND_JUMBLE(jumble));
    parsed_statements++;
    if (query->commandType == CMD_UTILITY)
        count_held_operators(query->utilityStmt);
    else
        count_operators((Node *)query, NULL);
}

static bool reads_catalog(const PlannedStmt *plan)
{
    for (int i = 0; i < list_length(plan->relationOids); i++)
        if (list_nth_oid(plan->relationOids, i) < FirstNormalObjectId)
            return true;
    return false;
}

static void start_query(QueryDesc *query, int flags)
{
    if (query == catalog_query)
        catalog_query = NULL; /* a failed one had this address */
    if (reads_catalog(query->plannedstmt)) {
        catalog_query = query;
        catalog_query_start_ns = cpu_ns();
    }
    (earlier_start_hook != NULL ? earlier_start_hook : standard_ExecutorStart)(query, flags);
}

static void end_query(QueryDesc *query)
{
    if (query == catalog_query)
        catalog_query_ns += cpu_ns() - catalog_query_start_ns;
    (earlier_end_hook != NULL ? earlier_end_hook : standard_ExecutorEnd)(query);
}

void watch_statements(void)
{
    earlier_analyze_hook = post_parse_analyze_hook;
    post_parse_analyze_hook = after_analysis;
    earlier_start_hook = ExecutorStart_hook;
    ExecutorStart_hook = start_query;
    earlier_end_hook = ExecutorEnd_hook;
    ExecutorEnd_hook = end_query;
}
