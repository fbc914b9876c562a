/* The start and the end of a trace. */
#include "recorder/module/session.h"

#include "recorder/module/catalog_rows.h"
#include "recorder/module/census.h"
#include "recorder/module/output.h"
#include "recorder/module/plans.h"
#include "recorder/module/statements.h"
#include "recorder/module/watch.h"
#include "support/timing.h"

#include "access/xact.h"
#include "catalog/pg_type.h"
#include "mb/pg_wchar.h"
#include "recorder/trace/format.h"
#include "storage/ipc.h"
#include "storage/proc.h"
#include "utils/resowner.h"
#include "utils/syscache.h"

enum {
    CACHE_COUNT = SysCacheSize,
    ABSENT = -1,
    LOCK_TIMEOUT_MILLISECONDS = 3000
};

/* Later releases of 14 to 17 have a cache of extensions after all the others. */
#if PG_VERSION_NUM < 180000
#define EXTENSIONOID (USERMAPPINGUSERSERVER + 1)
#define EXTENSIONNAME ABSENT
#endif
#if PG_VERSION_NUM < 150000
#define PARAMETERACLNAME ABSENT
#define PARAMETERACLOID ABSENT
#define PUBLICATIONNAMESPACE ABSENT
#define PUBLICATIONNAMESPACEMAP ABSENT
#endif
#if PG_VERSION_NUM < 140000
#define RANGEMULTIRANGE ABSENT
#endif

static const struct known_cache {
    int id;
    const char *name, *catalog, *key_types;
} known_caches[] = {
#define SYSCACHE(name, catalog, buckets, name_columns, key_types) {name, #name, catalog, key_types},
#include "layout/syscaches.def"
#undef SYSCACHE
};

static CatCache *server_caches[CACHE_COUNT];
static uint64 starting_ns; /* what the backend had taken when the recorder was loaded */
static uint64 start_ns;
static size_t recorder_bytes;

static uint64 cpu_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (uint64)now.tv_sec * 1000000000 + (uint64)now.tv_nsec;
}

static size_t used_bytes(void)
{
    const MemoryContextCounters memory = cache_memory();
    return memory.totalspace - memory.freespace;
}

/* The head of the server's list is private, but a new cache, of no catalog, is put before all. */
static void find_caches(void)
{
    const CatCache *head = InitCatCache(ABSENT, InvalidOid, InvalidOid, 0, NULL, 1);
    for (slist_node *node = head->cc_next.next; node != NULL; node = node->next) {
        CatCache *cache = slist_container(CatCache, cc_next, node);
        if (cache->id >= 0 && cache->id < CACHE_COUNT)
            server_caches[cache->id] = cache;
    }
}

static char key_type(const CatCache *cache, int index)
{
    Form_pg_attribute column = TupleDescAttr(cache->cc_tupdesc, cache->cc_keyno[index] - 1);
    switch (column->atttypid) {
    case NAMEOID:
        return 'n';
    case TEXTOID:
        return 't';
    case OIDVECTOROID:
        return 'v';
    default:
        return column->attbyval && column->attlen <= 4 ? 'i' : '?';
    }
}

/* An older release may lack the last key. */
static bool is_as_known(const CatCache *cache, const struct known_cache *known)
{
    for (int i = 0; i < cache->cc_nkeys; i++)
        if (key_type(cache, i) != known->key_types[i])
            return false;
    return strcmp(cache->cc_relname, known->catalog) == 0;
}

static const struct known_cache *recognise(const CatCache *cache)
{
    for (size_t i = 0; i < lengthof(known_caches); i++)
        if (known_caches[i].id == cache->id && is_as_known(cache, &known_caches[i]))
            return &known_caches[i];
    ereport(ERROR, (errmsg("it does not know cache %d, of %s", cache->id, cache->cc_relname)));
}

/* After an error, caches that are already wrapped only pass their calls on. */
static void start(void)
{
    const size_t bytes_before = used_bytes();
    find_caches();
    const struct known_cache *known[CACHE_COUNT];
    for (int id = 0; id < CACHE_COUNT; id++) {
        InitCatCachePhase2(server_caches[id], false);
        known[id] = recognise(server_caches[id]);
        note_catalog(server_caches[id]->cc_reloid, server_caches[id]->cc_tupdesc);
        note_catalog_index(server_caches[id]->cc_reloid, server_caches[id]->cc_indexoid);
    }
    find_relation_cache();
    recorder_bytes = used_bytes() - bytes_before;

    for (int id = 0; id < CACHE_COUNT; id++)
        watch_cache(server_caches[id], known[id]->name, known[id]->key_types);
    watch_invalidations();
    if (!sees_searches())
        ereport(ERROR, (errmsg("it does not see this server's searches")));
    watch_statements();
    watch_plans();
    watch_catalog_rows();
}

/* Returns the error, if any. One that got out would end a login, and so might a long wait. */
static const char *try_to_start(void)
{
    MemoryContext context = CurrentMemoryContext;
    ResourceOwner owner = CurrentResourceOwner;
    const int users_timeout = LockTimeout;
    const char *volatile error = NULL;
    BeginInternalSubTransaction(NULL);
    LockTimeout = LOCK_TIMEOUT_MILLISECONDS;
    PG_TRY();
    {
        start();
        ReleaseCurrentSubTransaction();
    }
    PG_CATCH();
    {
        MemoryContextSwitchTo(context);
        error = CopyErrorData()->message;
        FlushErrorState();
        RollbackAndReleaseCurrentSubTransaction();
    }
    PG_END_TRY();
    LockTimeout = users_timeout;
    MemoryContextSwitchTo(context);
    CurrentResourceOwner = owner;
    return error;
}

static void put_figure(const char *name, uint64 value)
{
    put_text("\t");
    put_text(name);
    put_text("=");
    put_number(value);
}

static void finish(int status, Datum unused)
{
    (void)status;
    (void)unused;
    if (!is_recording)
        return;
    const uint64 spent_ns = cpu_ns() - start_ns;
    const uint64 missed = catch_up();
    record_relations();
    put_text(TRACE_END);
    put_figure(TRACE_CPU_NS, spent_ns);
    put_figure(TRACE_USED_BYTES, used_bytes());
    put_figure(TRACE_ALLOCATED_BYTES, cache_memory().totalspace);
    const MemoryContextCounters children = cache_children_memory();
    put_figure(TRACE_CHILD_USED_BYTES, children.totalspace - children.freespace);
    put_figure(TRACE_CHILD_ALLOCATED_BYTES, children.totalspace);
    put_figure(TRACE_RECORDER_BYTES, recorder_bytes);
    put_figure(TRACE_STATEMENTS, parsed_statements);
    put_figure(TRACE_OPERATORS, operator_searches);
    put_figure(TRACE_FILLED_COLUMNS, filled_columns);
    put_figure(TRACE_LARGE_PLAN_COLUMNS, large_plan_columns);
    put_figure(TRACE_COLD_COLUMNS, cold_columns);
    put_figure(TRACE_SCANNED_NAMES, scanned_names);
    put_figure(TRACE_LONG_SCAN_NAMES, long_scan_names);
    put_figure(TRACE_COPIED_NAMES, copied_names);
    put_figure(TRACE_WRITTEN_NAMES, written_names);
    put_figure(TRACE_STARTING_NS, starting_ns);
    put_figure(TRACE_YARDSTICK_NS, (uint64)yardstick_ns());
    if (missed > 0)
        put_figure(TRACE_MISSED, missed);
    put_text("\n");
    finish_record();
    stop_recording(NULL);
}

void record_session(void)
{
    StaticAssertStmt((int)CACHE_COUNT <= (int)MOST_CACHES, "each cache needs its stubs");
    starting_ns = cpu_ns();
    if (!start_recording())
        return;
    put_text(psprintf(TRACE_MARK "%d postgres=%d.%d namedatalen=%d encoding=%s\n", TRACE_FORMAT,
                      PG_VERSION_NUM / 10000, PG_VERSION_NUM % 10000, NAMEDATALEN,
                      GetDatabaseEncodingName()));
    finish_record();

    const bool needs_transaction = !IsTransactionState(); /* before 15, when it is preloaded */
    if (needs_transaction)
        StartTransactionCommand();
    const char *error = try_to_start();
    if (error != NULL) {
        ereport(WARNING, (errmsg("catcache_recorder is idle: %s", error)));
        stop_recording(error);
    }
    if (needs_transaction)
        CommitTransactionCommand();
    flush_records();
    before_shmem_exit(finish, (Datum)0);
    start_ns = cpu_ns();
}
