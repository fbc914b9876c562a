/*
 * Records one backend's catalog cache traffic, if catcache_recorder.directory is set when the
 * module is loaded. It only reads the caches, and raises no error in the user's queries.
 */
#include "recorder/census.h"
#include "recorder/output.h"
#include "recorder/watch.h"

#include "access/parallel.h"
#include "access/xact.h"
#include "commands/extension.h"
#include "fmgr.h"
#include "input/trace/format.h"
#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "storage/ipc.h"
#include "utils/guc.h"
#include "utils/syscache.h"

#include <time.h>

PG_MODULE_MAGIC;

void _PG_init(void); /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

enum {
    CACHE_COUNT = SysCacheSize,
    ABSENT = -1
};

/* Later releases of 13 to 17 have a cache of extensions too, which is found by its catalog. */
#if PG_VERSION_NUM < 180000
#undef EXTENSIONOID
#undef EXTENSIONNAME
#define EXTENSIONOID ABSENT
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
    const char *name, *key_types;
} known_caches[] = {
#define SYSCACHE(name, catalog, buckets, name_columns, key_types) {name, #name, key_types},
#include "layout/syscaches.def"
#undef SYSCACHE
};

static char *directory;
static int format = TRACE_FORMAT;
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

/* Each cache points to the one before it, but only an entry or a list points to a cache. */
static CatCache *last_cache(void)
{
    const Oid extension =
        CACHE_COUNT - 1 > USERMAPPINGUSERSERVER ? get_extension_oid("plpgsql", true) : InvalidOid;
    HeapTuple tuple = OidIsValid(extension)
                          ? SearchSysCache1(CACHE_COUNT - 1, ObjectIdGetDatum(extension))
                          : NULL;
    if (tuple != NULL) {
        CatCache *cache = ((CatCTup *)((char *)tuple - offsetof(CatCTup, tuple)))->my_cache;
        ReleaseSysCache(tuple);
        return cache;
    }
    CatCList *list = SearchSysCacheList1(USERMAPPINGUSERSERVER, ObjectIdGetDatum(InvalidOid));
    CatCache *cache = list->my_cache;
    ReleaseSysCacheList(list);
    return cache;
}

static CatCache *next_cache(const CatCache *cache)
{
    return cache->cc_next.next != NULL ? slist_container(CatCache, cc_next, cache->cc_next.next)
                                       : NULL;
}

static void watch_if_known(CatCache *cache)
{
    for (const struct known_cache *known = known_caches;
         known < known_caches + lengthof(known_caches); known++) {
        const bool is_late_extra =
            known->id == ABSENT && strcmp(known->name, "EXTENSIONOID") == 0 &&
            strcmp(cache->cc_relname, "pg_extension") == 0 && cache->cc_keyno[0] == 1;
        if (known->id == cache->id || is_late_extra)
            watch_cache(cache, known->name, known->key_types);
    }
}

static void put_setting(const char *name, uint64 value)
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
    catch_up();
    record_relations();
    put_text(TRACE_END);
    put_setting(TRACE_CPU_NS, spent_ns);
    put_setting(TRACE_USED_BYTES, used_bytes());
    put_setting(TRACE_ALLOCATED_BYTES, cache_memory().totalspace);
    const MemoryContextCounters children = cache_children_memory();
    put_setting(TRACE_CHILD_USED_BYTES, children.totalspace - children.freespace);
    put_setting(TRACE_CHILD_ALLOCATED_BYTES, children.totalspace);
    put_setting(TRACE_RECORDER_BYTES, recorder_bytes);
    put_text("\n");
    finish_record();
    stop_recording(NULL);
}

static void start(void)
{
    const size_t bytes_before = used_bytes();
    CatCache *last = last_cache();
    for (CatCache *cache = last; cache != NULL; cache = next_cache(cache))
        InitCatCachePhase2(cache, false);
    recorder_bytes = used_bytes() - bytes_before;

    put_text(psprintf(TRACE_MARK "%d postgres=%d.%d namedatalen=%d encoding=%s\n", TRACE_FORMAT,
                      PG_VERSION_NUM / 10000,
                      atoi(GetConfigOption("server_version_num", false, false)) % 10000,
                      NAMEDATALEN, GetDatabaseEncodingName()));
    finish_record();
    for (CatCache *cache = last; cache != NULL; cache = next_cache(cache))
        watch_if_known(cache);
    watch_invalidations();
    before_shmem_exit(finish, (Datum)0);
    start_ns = cpu_ns();
}

void _PG_init(void) /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
{
    StaticAssertStmt((int)CACHE_COUNT <= (int)MOST_CACHES, "each cache needs its stubs");
    DefineCustomStringVariable("catcache_recorder.directory",
                               "Where each backend writes its trace.", NULL, &directory, "",
                               PGC_SUSET, GUC_SUPERUSER_ONLY, NULL, NULL, NULL);
    DefineCustomIntVariable("catcache_recorder.max_events", "After so many, recording stops.", NULL,
                            &event_limit, TRACE_MOST_EVENTS, 1, TRACE_MOST_EVENTS, PGC_SUSET, 0,
                            NULL, NULL, NULL);
    DefineCustomBoolVariable("catcache_recorder.shorthand",
                             "Abbreviates hits, for catcache_sim record.", NULL, &uses_shorthand,
                             false, PGC_SUSET, 0, NULL, NULL, NULL);
    DefineCustomIntVariable("catcache_recorder.format", "That of the traces.", NULL, &format,
                            TRACE_FORMAT, TRACE_FORMAT, TRACE_FORMAT, PGC_INTERNAL, 0, NULL, NULL,
                            NULL);
    if (*directory == '\0' || !OidIsValid(MyDatabaseId) || IsParallelWorker())
        return;
    if (!output_open(directory)) {
        ereport(LOG, errmsg("catcache_recorder cannot write in \"%s\": %m", directory));
        return;
    }
    const bool needs_transaction = !IsTransactionState(); /* before 15, when it is preloaded */
    if (needs_transaction)
        StartTransactionCommand();
    start();
    if (needs_transaction)
        CommitTransactionCommand();
}
