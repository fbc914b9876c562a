#include "recorder/module/statements.h"

#include "nodes/nodeFuncs.h"
#include "parser/analyze.h"
#include "tcop/utility.h"

#if PG_VERSION_NUM >= 140000
#define AND_JUMBLE(jumble) , jumble
#else
#define AND_JUMBLE(jumble)
#endif

uint64 parsed_statements;
uint64 operator_searches;

static post_parse_analyze_hook_type earlier_analyze_hook;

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

void watch_statements(void)
{
    earlier_analyze_hook = post_parse_analyze_hook;
    post_parse_analyze_hook = after_analysis;
}
