#include "recorder/module/catalog_rows.h"

#include "recorder/module/output.h"

#include "access/transam.h"
#include "access/xact.h"
#include "catalog/pg_trigger.h"
#include "tcop/utility.h"
#include "utils/fmgrprotos.h"
#include "utils/memutils.h"

#if PG_VERSION_NUM >= 140000
#define AND_READ_ONLY(flag) , flag
#else
#define AND_READ_ONLY(flag)
#endif

enum {
    MOST_CATALOGS = 512,
    NAMES_OF_A_TRIGGER = 1 /* its other two are nearly always null */
};

uint64 scanned_names;
uint64 written_names;

static struct catalog {
    Oid oid;
    uint64 names;           /* in a row */
    int64 scanned, written; /* rows, as last read */
} catalogs[MOST_CATALOGS] = {{.oid = TriggerRelationId, .names = NAMES_OF_A_TRIGGER}};
static size_t catalog_count = 1;
static bool has_users_tables;

/* Between transactions the server may report its counts, and start them from zero. */
static bool was_read_in_transaction;

static ProcessUtility_hook_type earlier_utility_hook;
static MemoryContext reading_context;

uint64 name_columns_in(TupleDesc descriptor)
{
    uint64 names = 0;
    for (int i = 0; descriptor != NULL && i < descriptor->natts; i++)
        names += TupleDescAttr(descriptor, i)->attlen == NAMEDATALEN;
    return names;
}

static bool is_noted(Oid table)
{
    for (size_t i = 0; i < catalog_count; i++)
        if (catalogs[i].oid == table)
            return true;
    return false;
}

bool is_catalog(Oid table)
{
    return table < FirstNormalObjectId || (has_users_tables && is_noted(table));
}

void note_catalog(Oid table, TupleDesc descriptor)
{
    const uint64 names = name_columns_in(descriptor);
    if (names == 0 || is_noted(table))
        return;
    /* Once the list is full, users' tables take turns in its last place. */
    if (catalog_count == MOST_CATALOGS)
        catalog_count--;
    catalogs[catalog_count++] = (struct catalog){.oid = table, .names = names};
    has_users_tables = has_users_tables || table >= FirstNormalObjectId;
    was_read_in_transaction = false;
}

static int64 statistic(PGFunction function, Oid catalog)
{
    return DatumGetInt64(DirectFunctionCall1(function, ObjectIdGetDatum(catalog)));
}

static uint64 growth(int64 before, int64 now)
{
    return was_read_in_transaction && now > before ? (uint64)(now - before) : 0;
}

static void read_catalog(struct catalog *catalog)
{
    int64 scanned = 0;
    int64 written = 0;
    if (statistic(pg_stat_get_xact_blocks_fetched, catalog->oid) > 0) {
        scanned = statistic(pg_stat_get_xact_tuples_returned, catalog->oid);
        written = statistic(pg_stat_get_xact_tuples_inserted, catalog->oid) +
                  statistic(pg_stat_get_xact_tuples_updated, catalog->oid);
    }
    scanned_names += catalog->names * growth(catalog->scanned, scanned);
    written_names += catalog->names * growth(catalog->written, written);
    catalog->scanned = scanned;
    catalog->written = written;
}

void count_catalog_work(void)
{
    if (!IsTransactionState())
        return;
    MemoryContext context = MemoryContextSwitchTo(reading_context);
    for (size_t i = 0; i < catalog_count; i++)
        read_catalog(&catalogs[i]);
    MemoryContextSwitchTo(context);
    MemoryContextReset(reading_context);
    was_read_in_transaction = true;
}

void begin_catalog_work(void)
{
    if (!was_read_in_transaction)
        count_catalog_work();
}

/* These are frequent, and any query that they run comes to the executor's hooks by itself. */
static bool leaves_catalogs_alone(const Node *statement)
{
    return IsA(statement, TransactionStmt) || IsA(statement, VariableSetStmt) ||
           IsA(statement, VariableShowStmt) || IsA(statement, ExecuteStmt) ||
           IsA(statement, DeallocateStmt) || IsA(statement, FetchStmt) ||
           IsA(statement, CallStmt) || IsA(statement, DoStmt) || IsA(statement, NotifyStmt) ||
           IsA(statement, LockStmt);
}

static void run_utility(PlannedStmt *plan, const char *text AND_READ_ONLY(bool is_read_only),
                        ProcessUtilityContext context, ParamListInfo parameters,
                        QueryEnvironment *environment, DestReceiver *receiver,
                        QueryCompletion *completion)
{
    const bool is_counted = is_recording && !leaves_catalogs_alone(plan->utilityStmt);
    if (is_counted)
        begin_catalog_work();
    (earlier_utility_hook != NULL ? earlier_utility_hook : standard_ProcessUtility)(
        plan, text AND_READ_ONLY(is_read_only), context, parameters, environment, receiver,
        completion);
    if (is_counted)
        count_catalog_work();
}

static void on_transaction_end(XactEvent event, void *unused)
{
    (void)event;
    (void)unused;
    was_read_in_transaction = false;
}

void watch_catalog_rows(void)
{
    /* NOLINTNEXTLINE(bugprone-implicit-widening-of-multiplication-result): the server's macro */
    reading_context = AllocSetContextCreate(TopMemoryContext, "catcache_recorder statistics",
                                            ALLOCSET_DEFAULT_SIZES);
    earlier_utility_hook = ProcessUtility_hook;
    ProcessUtility_hook = run_utility;
    RegisterXactCallback(on_transaction_end, NULL);
}
