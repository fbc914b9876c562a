#include "recorder/module/events.h"

#include "access/htup_details.h"
#include "catalog/pg_type.h"
#include "recorder/module/output.h"
#include "recorder/module/settings.h"
#include "recorder/module/shorthand.h"
#include "recorder/trace/format.h"

static int events;

/* The entry whose hit each slot holds. */
static struct slot {
    const CatCTup *entry;
    uint32 hash; /* as its address may be used again */
} slots[SHORTHAND_SLOTS];

static uint32 slot_of(const CatCTup *entry)
{
    const uint32 golden_ratio = 0x9e3779b1; /* of 2^32 */
    return (uint32)((uintptr_t)entry / MAXIMUM_ALIGNOF) * golden_ratio >>
           (32 - SHORTHAND_SLOT_BITS);
}

static void count_event(void)
{
    if (++events > settings.max_events)
        stop_recording("it reached the limit of events");
}

uint64 events_recorded(void)
{
    return (uint64)events;
}

static dlist_head *entries_at(const CatCache *cache, uint32 hash)
{
    return &cache->cc_bucket[hash & (uint32)(cache->cc_nbuckets - 1)];
}

/* 16.3 gave lists buckets, and kept the old field, which is empty from then on. */
static int list_bucket_count(const CatCache *cache)
{
#if PG_VERSION_NUM >= 160003
    return cache->cc_lbucket != NULL ? cache->cc_nlbuckets : 0;
#else
    return cache != NULL;
#endif
}

static dlist_head *lists_at(CatCache *cache, uint32 hash)
{
#if PG_VERSION_NUM >= 160003
    return &cache->cc_lbucket[hash & (uint32)(cache->cc_nlbuckets - 1)];
#else
    (void)hash;
    return &cache->cc_lists;
#endif
}

static uint32 count_entries(const struct watched *watched, uint32 hash, bool are_dead)
{
    uint32 count = 0;
    dlist_iter at;
    dlist_foreach (at, entries_at(watched->cache, hash)) {
        const CatCTup *entry = dlist_container(CatCTup, cache_elem, at.cur);
        count += entry->dead == are_dead && entry->hash_value == hash;
    }
    return count;
}

uint32 live_count(const struct watched *watched, uint32 hash)
{
    return count_entries(watched, hash, false);
}

uint32 dead_count(const struct watched *watched, uint32 hash)
{
    return count_entries(watched, hash, true);
}

static bool have_keys(const struct watched *watched, const Datum *stored, const Datum *keys,
                      int count)
{
    for (int i = 0; i < count && keys != NULL; i++)
        if (!watched->equal_functions[i](stored[i], keys[i]))
            return false;
    return true;
}

CatCTup *find_entry(const struct watched *watched, uint32 hash, const Datum *keys)
{
    dlist_iter at;
    dlist_foreach (at, entries_at(watched->cache, hash)) {
        CatCTup *entry = dlist_container(CatCTup, cache_elem, at.cur);
        if (!entry->dead && entry->hash_value == hash &&
            have_keys(watched, entry->keys, keys, watched->cache->cc_nkeys))
            return entry;
    }
    return NULL;
}

CatCList *find_list(const struct watched *watched, uint32 hash, int key_count, const Datum *keys)
{
    if (list_bucket_count(watched->cache) == 0)
        return NULL;
    dlist_iter at;
    dlist_foreach (at, lists_at(watched->cache, hash)) {
        CatCList *list = dlist_container(CatCList, cache_elem, at.cur);
        if (!list->dead && list->hash_value == hash &&
            (key_count == 0 || list->nkeys == key_count) &&
            have_keys(watched, list->keys, keys, key_count))
            return list;
    }
    return NULL;
}

static void put_integer_key(const CatCache *cache, int index, Datum key)
{
    const int width = TupleDescAttr(cache->cc_tupdesc, cache->cc_keyno[index] - 1)->attlen;
    const int32 narrow = width == 1 ? DatumGetChar(key) : DatumGetInt16(key);
    if (width < 4 && narrow < 0)
        put_text("-");
    put_number(width < 4 ? (uint32)abs(narrow) : DatumGetUInt32(key));
}

static void put_key(const struct watched *watched, int index, Datum key)
{
    const char type = watched->key_types[index];
    if (type == 'i') {
        put_integer_key(watched->cache, index, key);
    } else if (type == 'n') {
        put_key_bytes(DatumGetCString(key), strnlen(DatumGetCString(key), NAMEDATALEN));
    } else if (type == 't') {
        put_key_bytes(VARDATA_ANY(DatumGetPointer(key)), VARSIZE_ANY_EXHDR(DatumGetPointer(key)));
    } else {
        const oidvector *oids = (const oidvector *)DatumGetPointer(key);
        for (int i = 0; i < oids->dim1; i++) {
            put_text(i > 0 ? " " : "");
            put_number(oids->values[i]);
        }
        put_text(oids->dim1 == 0 ? TRACE_EMPTY_KEY : "");
    }
}

static void begin_line(const struct watched *watched, const char *event, const char *outcome,
                       uint32 hash, uint32 number)
{
    const char *const fields[] = {event, watched->name, outcome};
    for (size_t i = 0; i < lengthof(fields); i++) {
        put_text(fields[i]);
        put_text("\t");
    }
    put_hash(hash);
    put_text("\t");
    put_number(number);
    count_event();
}

/* A key that an older server's cache lacks is written as 0, which leaves the hash as it is. */
static void finish_line(const struct watched *watched, const Datum *keys, int count,
                        int written_count)
{
    for (int i = 0; i < written_count; i++) {
        put_text("\t");
        if (i < count)
            put_key(watched, i, keys[i]);
        else
            put_text("0");
    }
    put_text("\n");
}

/* Only the columns before any of variable length, where a row's own name always is. */
static void put_name_bytes(const struct watched *watched, const CatCTup *entry)
{
    TupleDesc columns = watched->cache->cc_tupdesc;
    size_t bytes = 0;
    bool has_names = false;
    for (int i = 0; i < columns->natts && TupleDescAttr(columns, i)->attlen > 0; i++) {
        if (TupleDescAttr(columns, i)->atttypid != NAMEOID)
            continue;
        bool is_null;
        const Datum name = heap_getattr((HeapTuple)&entry->tuple, i + 1, columns, &is_null);
        bytes += is_null ? 0 : strnlen(DatumGetCString(name), NAMEDATALEN);
        has_names = true;
    }
    if (has_names) {
        put_text((const char[]){TRACE_NAME_BYTES_MARK, '\0'});
        put_number(bytes);
    }
}

static void account_for(struct watched *watched, uint32 hash, uint32 count)
{
    if (!shadow_set(&watched->shadow, hash, count))
        stop_recording("there was no memory");
}

static void put_entry(struct watched *watched, const char *event, const CatCTup *entry,
                      bool is_load)
{
    static const char *const outcomes[2][2] = {{TRACE_HIT, TRACE_NEGATIVE_HIT},
                                               {TRACE_LOAD, TRACE_NEGATIVE_LOAD}};
    begin_line(watched, event, outcomes[is_load][entry->negative], entry->hash_value,
               entry->negative ? 0 : entry->tuple.t_len);
    if (is_load && !entry->negative)
        put_name_bytes(watched, entry);
    finish_line(watched, entry->keys, watched->cache->cc_nkeys, (int)strlen(watched->key_types));
    if (is_load) {
        slots[slot_of(entry)].entry = NULL;
        account_for(watched, entry->hash_value,
                    shadow_count(&watched->shadow, entry->hash_value) + 1);
        watched->expected_entries++;
    }
}

void record_load(struct watched *watched, const CatCTup *entry)
{
    put_entry(watched, TRACE_SEARCH, entry, true);
    finish_record();
}

void record_hit(struct watched *watched, const CatCTup *entry)
{
    const uint32 slot = slot_of(entry);
    if (slots[slot].entry == entry && slots[slot].hash == entry->hash_value) {
        put_shorthand(SHORTHAND_REPEAT, slot);
        count_event();
        finish_record();
        return;
    }
    if (shadow_count(&watched->shadow, entry->hash_value) == 0) {
        record_load(watched, entry);
        watched->late_loads++;
    }
    if (settings.shorthand) {
        slots[slot] = (struct slot){entry, entry->hash_value};
        put_shorthand(SHORTHAND_KEEP, slot);
    }
    put_entry(watched, TRACE_SEARCH, entry, false);
    finish_record();
}

static bool is_new(const struct watched *watched, const CatCTup *member)
{
    const uint32 hash = member->hash_value;
    return live_count(watched, hash) > shadow_count(&watched->shadow, hash);
}

int new_member_count(const struct watched *watched, const CatCList *list)
{
    int count = 0;
    for (int i = 0; i < list->n_members; i++)
        count += is_new(watched, list->members[i]);
    return count;
}

void record_list(struct watched *watched, CatCList *list, bool is_load)
{
    for (int i = 0; i < list->n_members && is_load; i++)
        put_entry(watched, TRACE_MEMBER, list->members[i], is_new(watched, list->members[i]));
    begin_line(watched, TRACE_LIST, is_load ? TRACE_LOAD : TRACE_HIT, list->hash_value,
               (uint32)list->n_members);
    finish_line(watched, list->keys, list->nkeys, list->nkeys);
    finish_record();
    if (is_load) {
        watched->has_lists = true;
        watched->newest_list_hash = list->hash_value;
    }
}

/* Any of these also drops all of the cache's lists. */
static void put_drop(struct watched *watched, const char *event, uint32 hash, uint32 dropped)
{
    begin_line(watched, event, TRACE_NOTHING, hash, dropped);
    put_text("\n");
    finish_record();
    watched->has_lists = false;
}

void record_invalidation(struct watched *watched, uint32 hash)
{
    put_drop(watched, TRACE_INVALIDATE, hash, shadow_count(&watched->shadow, hash));
    account_for(watched, hash, 0);
}

void record_reset(struct watched *watched, uint32 dropped)
{
    put_drop(watched, TRACE_RESET, 0, dropped);
    shadow_clear(&watched->shadow);
}

uint64 missed_loads(const struct watched *watched)
{
    uint64 missed = watched->late_loads;
    dlist_iter at;
    for (int bucket = 0; bucket < watched->cache->cc_nbuckets; bucket++) {
        dlist_foreach (at, &watched->cache->cc_bucket[bucket]) {
            const CatCTup *entry = dlist_container(CatCTup, cache_elem, at.cur);
            missed += !entry->dead && shadow_count(&watched->shadow, entry->hash_value) == 0;
        }
    }
    return missed;
}

void record_contents(struct watched *watched)
{
    CatCache *cache = watched->cache;
    dlist_iter at;
    for (int bucket = 0; bucket < list_bucket_count(cache); bucket++) {
        dlist_foreach (at, lists_at(cache, (uint32)bucket)) {
            CatCList *list = dlist_container(CatCList, cache_elem, at.cur);
            if (!list->dead)
                record_list(watched, list, true);
        }
    }
    for (int bucket = 0; bucket < cache->cc_nbuckets; bucket++) {
        dlist_foreach (at, &cache->cc_bucket[bucket]) {
            const CatCTup *entry = dlist_container(CatCTup, cache_elem, at.cur);
            if (!entry->dead && (entry->c_list == NULL || entry->c_list->dead))
                record_load(watched, entry);
        }
    }
    watched->expected_entries = cache->cc_ntup;
}
