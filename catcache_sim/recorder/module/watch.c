#include "recorder/module/watch.h"

#include "access/xact.h"
#include "recorder/module/losses.h"
#include "recorder/module/output.h"
#include "utils/inval.h"
#include "utils/syscache.h"

enum {
    MOST_PENDING = 16,

    /*
     * A backend has 64 slots for callbacks, and dies at the next. The server itself takes up to 34,
     * so these leave 14 to other extensions.
     */
    MOST_CALLBACKS = 16,

    /* A step in the search for losses takes about a hundredth of what a backend takes for an event.
     */
    FREE_STEPS = 100000,
    STEPS_AN_EVENT_FOR_CALLBACK = 2,
    MOST_STEPS_AN_EVENT = 30
};

static struct watched caches[MOST_CACHES];

/* The keys that have been hashed so far. Nothing is looked up between those of one search. */
static struct hashing {
    Datum keys[CATCACHE_MAXKEYS];
    uint32 hashes[CATCACHE_MAXKEYS];
    int count;
    bool has_long_name;
} hashed;

/* Searches that missed, oldest first. They nest, as a load makes searches of its own. */
static struct pending {
    struct watched *watched;
    uint32 hash;
    int list_keys; /* 0 for an entry */
} pendings[MOST_PENDING];
static int pending_count;

static const CatCTup *candidate;
static int callback_count;

static void on_invalidation(Datum unused, int id, uint32 hash);

static void add_callback(struct watched *watched)
{
    watched->has_callback = true;
    callback_count++;
    CacheRegisterSyscacheCallback(watched->cache->id, on_invalidation, (Datum)0);
}

/* Other backends' changes leave no suspects. A cache that suffers from that gets a spare callback.
 */
static void limit_search_for_losses(struct watched *watched)
{
    const uint64 events = events_recorded();
    if (callback_count < MOST_CALLBACKS &&
        watched->search_steps > FREE_STEPS + STEPS_AN_EVENT_FOR_CALLBACK * events)
        add_callback(watched);
    else if (watched->search_steps > MOST_STEPS_AN_EVENT * (FREE_STEPS + events))
        stop_recording("other sessions changed too many large catalogs to follow cheaply");
}

static void forget_pending(int index)
{
    memmove(&pendings[index], &pendings[index + 1],
            (size_t)(--pending_count - index) * sizeof *pendings);
}

static void add_pending(struct pending pending)
{
    if (pending_count == MOST_PENDING)
        forget_pending(0);
    pendings[pending_count++] = pending;
}

static const struct pending *pending_list(const struct watched *watched, int from)
{
    for (int i = pending_count - 1; i >= from; i--)
        if (pendings[i].watched == watched && pendings[i].list_keys > 0)
            return &pendings[i];
    return NULL;
}

/* While a later list is being built, what appears in its cache is one of its members. */
static bool settle(int index)
{
    const struct pending *pending = &pendings[index];
    struct watched *watched = pending->watched;
    if (pending->list_keys > 0) {
        CatCList *list = find_list(watched, pending->hash, pending->list_keys, NULL);
        if (list == NULL)
            return false;
        /* Opening the catalog lets invalidations in. */
        record_lost_lists(watched, new_member_count(watched, list));
        record_list(watched, list, true);
        return true;
    }
    const uint32 live = live_count(watched, pending->hash);
    if (live == 0 || live <= shadow_count(&watched->shadow, pending->hash) ||
        pending_list(watched, index) != NULL)
        return false;
    record_load(watched, find_entry(watched, pending->hash, NULL));
    return true;
}

static void settle_all(void)
{
    for (int i = pending_count - 1; i >= 0; i--)
        if (settle(i))
            forget_pending(i);
}

/* CatalogCacheComputeHashValue */
static uint32 combined(const uint32 *hashes, int count)
{
    uint32 hash = hashes[0];
    for (int i = 1; i < count && i < CATCACHE_MAXKEYS; i++)
        hash ^= hashes[i] << (8 * i) | hashes[i] >> (32 - 8 * i);
    return hash;
}

static void follow_list_search(struct watched *watched, const struct hashing *hashing, uint32 hash)
{
    CatCList *list = find_list(watched, hash, hashing->count, hashing->keys);
    if (list != NULL) {
        record_list(watched, list, false);
        return;
    }
    record_lost_lists(watched, 0);
    for (int i = pending_count - 1; i >= 0; i--) /* an error ended an earlier try */
        if (pendings[i].watched == watched && pendings[i].hash == hash && pendings[i].list_keys > 0)
            forget_pending(i);
    add_pending((struct pending){watched, hash, hashing->count});
}

static void follow_hashing(struct watched *watched, const struct hashing *hashing)
{
    settle_all();
    const struct pending *list = pending_list(watched, 0);
    if (!watched->has_callback && list == NULL &&
        watched->cache->cc_ntup != watched->expected_entries) {
        record_new_losses(watched, 0);
        limit_search_for_losses(watched);
    }
    if (hashing->has_long_name)
        return;
    const uint32 hash = combined(hashing->hashes, hashing->count);
    if (hashing->count < watched->cache->cc_nkeys) {
        follow_list_search(watched, hashing, hash);
        return;
    }
    if (!watched->has_callback)
        suspect_hash(watched, hash);
    candidate = find_entry(watched, hash, hashing->keys);
    if (candidate != NULL ||
        (list != NULL && combined(hashing->hashes, list->list_keys) == list->hash))
        return;
    if (shadow_count(&watched->shadow, hash) > 0 && live_count(watched, hash) == 0)
        record_all_losses(watched, 0);
    add_pending((struct pending){watched, hash, 0});
}

static uint32 hash_key(int id, int index, Datum key)
{
    const uint32 hash = caches[id].hash_functions[index](key);
    if (!is_recording)
        return hash;
    candidate = NULL;
    hashed.keys[index] = key;
    hashed.hashes[index] = hash;
    hashed.count = Max(hashed.count, index + 1);
    if (caches[id].key_types[index] == 'n' &&
        strnlen(DatumGetCString(key), NAMEDATALEN) == NAMEDATALEN)
        hashed.has_long_name = true;
    if (index == 0) {
        const struct hashing whole = hashed;
        hashed.count = 0;
        hashed.has_long_name = false;
        follow_hashing(&caches[id], &whole);
    }
    return hash;
}

static bool compare_first_keys(int id, Datum left, Datum right)
{
    if (candidate != NULL && is_recording && candidate->my_cache == caches[id].cache) {
        acquit_last_hash(&caches[id]);
        record_hit(&caches[id], candidate);
    }
    candidate = NULL;
    return caches[id].equal_functions[0](left, right);
}

/* The server passes these functions no cache, so each cache needs its own. */
/* clang-format off */
#define TEN(EACH, tens) EACH(tens##0) EACH(tens##1) EACH(tens##2) EACH(tens##3) EACH(tens##4) \
                        EACH(tens##5) EACH(tens##6) EACH(tens##7) EACH(tens##8) EACH(tens##9)
#define HUNDRED(EACH) TEN(EACH, ) TEN(EACH, 1) TEN(EACH, 2) TEN(EACH, 3) TEN(EACH, 4) \
                      TEN(EACH, 5) TEN(EACH, 6) TEN(EACH, 7) TEN(EACH, 8) TEN(EACH, 9)

#define HASH_STUB(id, index) static uint32 hash_##id##_##index(Datum key) { return hash_key(id, index, key); }
#define STUBS(id) HASH_STUB(id, 0) HASH_STUB(id, 1) HASH_STUB(id, 2) HASH_STUB(id, 3) \
    static bool equal_##id(Datum left, Datum right) { return compare_first_keys(id, left, right); }
HUNDRED(STUBS)

#define STUB_ROW(id) {{hash_##id##_0, hash_##id##_1, hash_##id##_2, hash_##id##_3}, equal_##id},
static const struct {
    CCHashFN hash[CATCACHE_MAXKEYS];
    CCFastEqualFN equal;
} stubs[MOST_CACHES] = {HUNDRED(STUB_ROW)};
/* clang-format on */

void watch_cache(CatCache *cache, const char *name, const char *key_types)
{
    struct watched *watched = &caches[cache->id];
    *watched = (struct watched){.cache = cache, .name = name, .key_types = key_types};
    for (int i = 0; i < cache->cc_nkeys; i++) {
        watched->hash_functions[i] = cache->cc_hashfunc[i];
        watched->equal_functions[i] = cache->cc_fastequal[i];
        cache->cc_hashfunc[i] = stubs[cache->id].hash[i];
    }
    cache->cc_fastequal[0] = stubs[cache->id].equal;
    record_contents(watched);
}

/* It comes after the entries have gone. A hash of 0 stands for all of them. */
static void on_invalidation(Datum unused, int id, uint32 hash)
{
    (void)unused;
    if (!is_recording)
        return;
    candidate = NULL;
    settle_all();
    if (hash != 0) {
        record_invalidation(&caches[id], hash);
    } else {
        record_all_losses(&caches[id], 0);
        record_lost_lists(&caches[id], 0);
    }
}

/* What has not appeared by now never will: it was only hashed, or an error ended its search. */
static void end_searches(void)
{
    if (is_recording)
        settle_all();
    pending_count = 0;
    candidate = NULL;
    hashed = (struct hashing){0};
}

static void on_transaction_end(XactEvent event, void *unused)
{
    (void)unused;
    end_searches();
    if (event != XACT_EVENT_PRE_COMMIT)
        flush_records();
}

static void on_subtransaction_end(SubXactEvent event, SubTransactionId id, SubTransactionId parent,
                                  void *unused)
{
    (void)id;
    (void)parent;
    (void)unused;
    if (event == SUBXACT_EVENT_ABORT_SUB)
        end_searches();
}

/* These see the most change. The other callbacks are kept for the caches that turn out to. */
void watch_invalidations(void)
{
    static const int busiest[] = {RELOID,        RELNAMENSP,  ATTNAME,         ATTNUM,
                                  TYPEOID,       TYPENAMENSP, INDEXRELID,      CONSTROID,
                                  STATRELATTINH, PROCOID,     PROCNAMEARGSNSP, SEQRELID};
    for (size_t i = 0; i < lengthof(busiest); i++)
        add_callback(&caches[busiest[i]]);
    RegisterXactCallback(on_transaction_end, NULL);
    RegisterSubXactCallback(on_subtransaction_end, NULL);
}

bool sees_searches(void)
{
    CatCList *list = SearchSysCacheList1(USERMAPPINGUSERSERVER, ObjectIdGetDatum(InvalidOid));
    end_searches();
    const bool is_seen = !is_recording || list->dead || caches[USERMAPPINGUSERSERVER].has_lists;
    ReleaseSysCacheList(list);
    return is_seen;
}

uint64 catch_up(void)
{
    end_searches();
    uint64 missed = 0;
    for (int id = 0; id < SysCacheSize && is_recording; id++) {
        record_all_losses(&caches[id], 0);
        record_lost_lists(&caches[id], 0);
        missed += missed_loads(&caches[id]);
    }
    return missed;
}
