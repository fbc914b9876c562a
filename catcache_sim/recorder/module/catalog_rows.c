#include "recorder/module/catalog_rows.h"

#include "recorder/module/output.h"
#include "recorder/trace/format.h"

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
    MOST_INDEXES = 4,
    NAMES_OF_A_TRIGGER = 1 /* its other two are nearly always null */
};

uint64 scanned_names;
uint64 long_scan_names;
uint64 written_names;

/* What the server has counted for a catalog. */
struct row_counts {
    int64 scans, scanned; /* sequentially */
    int64 fetched;        /* by its indexes, after the first row of each scan */
    int64 written;
};

static struct catalog {
    Oid oid;
    uint64 names; /* in a row */
    struct row_counts last_read;
    Oid indexes[MOST_INDEXES];
    size_t index_count;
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

static struct catalog *noted_catalog(Oid table)
{
    for (size_t i = 0; i < catalog_count; i++)
        if (catalogs[i].oid == table)
            return &catalogs[i];
    return NULL;
}

bool is_catalog(Oid table)
{
    return table < FirstNormalObjectId || (has_users_tables && noted_catalog(table) != NULL);
}

void note_catalog(Oid table, TupleDesc descriptor)
{
    const uint64 names = name_columns_in(descriptor);
    if (names == 0 || noted_catalog(table) != NULL)
        return;
    /* Once the list is full, users' tables take turns in its last place. */
    if (catalog_count == MOST_CATALOGS)
        catalog_count--;
    catalogs[catalog_count++] = (struct catalog){.oid = table, .names = names};
    has_users_tables = has_users_tables || table >= FirstNormalObjectId;
    was_read_in_transaction = false;
}

void note_catalog_index(Oid table, Oid index)
{
    struct catalog *catalog = noted_catalog(table);
    if (catalog != NULL && catalog->index_count < MOST_INDEXES)
        catalog->indexes[catalog->index_count++] = index;
}

static int64 statistic(PGFunction function, Oid relation)
{
    return DatumGetInt64(DirectFunctionCall1(function, ObjectIdGetDatum(relation)));
}

static uint64 growth(int64 before, int64 now)
{
    return was_read_in_transaction && now > before ? (uint64)(now - before) : 0;
}

/* The first row of a scan takes one page at any size. It is those after it that spread out. */
static int64 further_rows(Oid index)
{
    const int64 rows = statistic(pg_stat_get_xact_tuples_returned, index);
    return rows > 0 ? Max(rows - statistic(pg_stat_get_xact_numscans, index), 0) : 0;
}

/* An update within its page adds no page, and the log leaves out the name if that is unchanged. */
static int64 written_rows(Oid table)
{
    return statistic(pg_stat_get_xact_tuples_inserted, table) +
           statistic(pg_stat_get_xact_tuples_updated, table) -
           statistic(pg_stat_get_xact_tuples_hot_updated, table);
}

static struct row_counts read_counts(const struct catalog *catalog)
{
    struct row_counts counts = {0};
    if (statistic(pg_stat_get_xact_blocks_fetched, catalog->oid) == 0)
        return counts;
    counts.scans = statistic(pg_stat_get_xact_numscans, catalog->oid);
    counts.scanned = statistic(pg_stat_get_xact_tuples_returned, catalog->oid);
    for (size_t i = 0; i < catalog->index_count; i++)
        counts.fetched += further_rows(catalog->indexes[i]);
    counts.written = written_rows(catalog->oid);
    return counts;
}

static void read_catalog(struct catalog *catalog)
{
    const struct row_counts before = catalog->last_read;
    const struct row_counts now = read_counts(catalog);
    const uint64 scans = Max(growth(before.scans, now.scans), 1);
    const uint64 scanned = growth(before.scanned, now.scanned);
    const uint64 in_short_scans = Min(scanned, scans * TRACE_SHORT_SCAN_ROWS);
    scanned_names += catalog->names * (in_short_scans + growth(before.fetched, now.fetched));
    long_scan_names += catalog->names * (scanned - in_short_scans);
    written_names += catalog->names * growth(before.written, now.written);
    catalog->last_read = now;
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
