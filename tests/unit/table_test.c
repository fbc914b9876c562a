/*
 * The conformance suite, which every table part passes for catalog keys and for SMgr keys. It
 * brings its own arena, of separate allocations, so that any can fail and sanitizers see each one.
 */
#include "library/names.h"

#include "model/links.h"
#include "model/table.h"

#include <malloc.h>

enum {
    KEYS = 4000
};

struct arena {
    struct link allocations;
    size_t calls, failing_call;
};

void *arena_allocate(struct arena *arena, size_t request)
{
    if (++arena->calls == arena->failing_call)
        return NULL;
    struct link *allocation = malloc(sizeof *allocation + request);
    link_push_front(&arena->allocations, allocation);
    return memset(allocation + 1, 0xa5, request);
}

void arena_free(struct arena *arena, void *memory)
{
    (void)arena;
    link_remove((struct link *)memory - 1);
    free((struct link *)memory - 1);
}

bool hash_is_constant;

#ifdef TABLE_KEY_IS_BINARY
static const table_context *make_context(void)
{
    return NULL;
}

static table_key key_numbered(uint32_t number)
{
    return (table_key){1663, number % 3, number, UINT32_MAX};
}

static uint32_t number_of(const table_entry *entry)
{
    return entry->key.file_number;
}
#else
static uint32_t constant_hash(datum key)
{
    (void)key;
    return 1;
}

static const table_context *make_context(void)
{
    static table_context context;
    catalog_key_context(&context, &syscaches[COLLNAMEENCNSP]);
    for (size_t i = 0; hash_is_constant && i < MAX_KEYS; i++)
        context.hash[i] = constant_hash;
    return &context;
}

/* Neighbours share a name, and their other keys have the same digest in the map. */
static table_key key_numbered(uint32_t number)
{
    static pgname names[KEYS / 2];
    snprintf(names[number / 2].data, sizeof *names, "n%.*s%u", (int)number / 2 % 9, "________",
             number % KEYS / 2);
    return (table_key){{{.name = &names[number / 2]},
                        {.integer = number},
                        {.integer = (uint32_t) - (number * 0x9e3779b1)}}};
}

static uint32_t number_of(const table_entry *entry)
{
    return (uint32_t)entry->key.values[1].integer;
}
#endif

/* A table beside the plain array that says what it should hold, and where. */
static struct {
    struct arena arena;
    const table_context *context;
    struct table *table;
    table_entry *expected[KEYS];
} subject;

static void start(size_t size_hint, size_t failing_call, bool constant)
{
    for (struct link *link = subject.arena.allocations.next, *next;
         link != NULL && link != &subject.arena.allocations; link = next) {
        next = link->next;
        free(link);
    }
    memset(&subject, 0, sizeof subject);
    links_init(&subject.arena.allocations, 1);
    subject.arena.failing_call = failing_call;
    hash_is_constant = constant;
    subject.context = make_context();
    subject.table = table_create(&subject.arena, subject.context, size_hint);
}

static table_entry *find(uint32_t number)
{
    const table_key key = key_numbered(number);
    uint32_t hash;
    table_entry *entry = table_find(subject.table, &key, &hash);
    require(entry != NULL || hash == table_key_hash(subject.context, &key));
    return entry;
}

static bool enter(uint32_t number)
{
    const table_key key = key_numbered(number);
    bool found;
    table_entry *entry = table_enter(subject.table, &key, &found);
    if (entry == NULL)
        return false;
    require(found ? entry == subject.expected[number] : subject.expected[number] == NULL);
    subject.expected[number] = entry;
    return true;
}

static void erase(uint32_t number)
{
    table_remove(subject.table, subject.expected[number]);
    subject.expected[number] = NULL;
}

static void check_contents(uint32_t keys)
{
    bool seen[KEYS] = {false};
    struct table_cursor cursor = {0};
    size_t members = 0;
    for (const table_entry *entry; (entry = table_next(subject.table, &cursor)) != NULL;
         members++) {
        require(subject.expected[number_of(entry)] == entry && !seen[number_of(entry)]);
        seen[number_of(entry)] = true;
    }
    for (uint32_t number = 0; number < keys; number++)
        require(find(number) == subject.expected[number] &&
                seen[number] == (subject.expected[number] != NULL));
    struct table_shape shape = {0};
    table_measure(subject.table, &shape);
    require(shape.members == members);
}

/* The array holds addresses, so this also shows that entries never move. */
REPEATED_TEST(random_operations_agree_with_an_array_even_under_a_constant_hash, 2)
{
    const uint32_t keys = _i == 0 ? KEYS : 250;
    const uint32_t steps = 20 * keys;
    start(2, 0, _i == 1);
    uint64_t random = 1;
    for (uint32_t step = 0; step < steps; step++) {
        const uint32_t number = random_below(&random, keys);
        require(find(number) == subject.expected[number]);
        if (random_below(&random, 10) < (step / (steps / 4) % 2 == 0 ? 8U : 2U))
            require(enter(number));
        else if (subject.expected[number] != NULL)
            erase(number);
        if (step % keys == 0)
            check_contents(keys);
    }
    check_contents(keys);
}

REPEATED_TEST(the_current_entry_can_be_removed_during_a_scan, 2)
{
    const uint32_t keys = _i == 0 ? KEYS : 250;
    start(16, 0, _i == 1);
    for (uint32_t number = 0; number < keys; number++)
        enter(number);
    for (uint32_t pass = 0; pass < 2; pass++) {
        size_t visited = 0;
        struct table_cursor cursor = {0};
        for (const table_entry *entry; (entry = table_next(subject.table, &cursor)) != NULL;
             visited++)
            if (number_of(entry) % 2 == pass)
                erase(number_of(entry));
        ck_assert_uint_eq(visited, keys >> pass);
        check_contents(keys);
    }
    ck_assert_ptr_null(table_next(subject.table, &(struct table_cursor){0}));
}

TEST(equal_keys_can_be_added_and_are_found_by_their_hash)
{
    start(4, 0, false);
    const table_key key = key_numbered(KEYS - 1);
    const uint32_t hash = table_key_hash(subject.context, &key);
    const size_t extra = table_can_extend_entries ? 100 : 0;
    for (uint32_t number = 0; number < 300; number++) {
        enter(number);
        if (number % 100 == 0)
            memset(table_add(subject.table, &key, hash, extra) + 1, 0, extra);
    }
    for (size_t left = 3; left > 0; left--) {
        size_t count = 0;
        table_entry *last = NULL;
        for (table_entry *entry = NULL;
             (entry = table_next_with_hash(subject.table, hash, entry)) != NULL; count++)
            last = entry;
        require(count == left && find(KEYS - 1) != NULL);
        table_remove(subject.table, last);
    }
    check_contents(KEYS);
}

TEST(each_allocation_can_fail_and_leaves_the_table_whole)
{
    enum {
        COUNT = 600
    };
    size_t refusals = 0;
    for (size_t failing = 1; failing == 1 || subject.arena.calls >= failing - 1; failing++) {
        start(2, failing, false);
        for (uint32_t number = 0; subject.table != NULL && number < COUNT; number++) {
            if (!enter(number)) {
                refusals++;
                check_contents(COUNT);
                require(enter(number));
            }
        }
        if (subject.table != NULL)
            check_contents(COUNT);
    }
    ck_assert(refusals > 3);
}

TEST(keys_that_come_and_go_do_not_pile_up)
{
    start(16, 0, false);
    for (uint32_t number = 0; number < KEYS; number++) {
        require(enter(number));
        erase(number);
    }
    size_t bytes = 0;
    const struct link *head = &subject.arena.allocations;
    for (struct link *link = head->next; link != head; link = link->next)
        bytes += malloc_usable_size(link);
    ck_assert_uint_lt(bytes, 32768);
}

#ifndef TABLE_KEY_IS_BINARY
/* The other tables leave names to the name hash part, which has a test of its own. */
TEST(the_map_reads_a_search_string_that_ends_at_a_guard_page)
{
    if (strcmp(UNIT_SUITE, "tables/map-catalog") != 0)
        return;
    start(16, 0, false);
    table_key key = key_numbered(0);
    key.values[0].text = memcpy(fenced_memory().end - sizeof "n0", "n0", sizeof "n0");
    bool found;
    table_entry *entry = table_enter(subject.table, &key, &found);
    ck_assert(!found && table_enter(subject.table, &key, &found) == entry && found);
    table_remove(subject.table, entry);
    ck_assert(find(0) == NULL);
}
#endif

#if !defined(TABLE_KEY_IS_BINARY) && defined(IS_SHIPPED_TABLE)
enum {
    LONGEST_VALUE = PGNAME_DATALEN < 40 ? PGNAME_DATALEN - 1 : 39
};

/* A key of any cache. The value at `position` has this length and last byte. */
static table_key key_with(const struct syscache *cache, size_t position, uint32_t length, char last,
                          pgname *name, struct key_bytes *bytes)
{
    table_key key = {0};
    for (size_t i = 0; i < cache->key_count; i++) {
        char text[LONGEST_VALUE + 1] = {0};
        const uint32_t text_length = i == position ? length : 4;
        memset(text, 'a', text_length);
        if (i == position && length > 0)
            text[length - 1] = last;
        if (cache->key_types[i] == KEY_INTEGER) {
            key.values[i].integer = pgname_hash_bytes(text, text_length)
                                    << 8; /* one digest for all */
        } else if (cache->key_types[i] == KEY_NAME) {
            pgname_set(name, text);
            key.values[i].name = name;
        } else {
            memset(bytes->words, last, LONGEST_VALUE + 1);
            memcpy(bytes->words, text, bytes->length = text_length);
            key.values[i].bytes = bytes;
        }
    }
    return key;
}

/* The stored key is given the wanted one's hash, so only a comparison can tell them apart. */
static void check_near_miss(const struct syscache *cache, size_t position, uint32_t stored_length,
                            uint32_t wanted_length, char wanted_last)
{
    static table_context context;
    start(4, 0, false);
    catalog_key_context(&context, cache);
    struct table *table = table_create(&subject.arena, &context, 4);
    pgname names[2];
    struct key_bytes *bytes[2];
    for (size_t i = 0; i < 2; i++)
        bytes[i] = arena_allocate(&subject.arena, sizeof **bytes + LONGEST_VALUE + 1);
    const table_key stored = key_with(cache, position, stored_length, 'a', &names[0], bytes[0]);
    const table_key wanted =
        key_with(cache, position, wanted_length, wanted_last, &names[1], bytes[1]);

    uint32_t hash;
    require(table_find(table, &wanted, &hash) == NULL && hash == table_key_hash(&context, &wanted));
    table_add(table, &stored, hash, 0);
    require(table_find(table, &wanted, &hash) == NULL);
    table_entry *entry = table_add(table, &wanted, hash, 0);
    for (int again = 0; again < 2; again++)
        require(table_find(table, &wanted, &hash) == entry);
    require(table_find(table, &stored, &hash) != entry);
    entry->dead = true;
    require(table_find(table, &wanted, &hash) == NULL);
    entry->dead = false;
    table_remove(table, entry);
    require(table_find(table, &wanted, &hash) == NULL);
}

TEST(every_cache_tells_keys_apart_by_their_last_byte_and_their_length)
{
    for (const struct syscache *cache = syscaches; cache < syscaches + SYSCACHE_COUNT; cache++) {
        for (size_t position = 0; position < cache->key_count; position++) {
            for (uint32_t length = 1; length <= LONGEST_VALUE; length++) {
                const uint32_t shorter = length - (length % 4 == 0 ? 4 : 1);
                check_near_miss(cache, position, length, length, 'b');
                check_near_miss(cache, position, length, shorter, 'a');
                check_near_miss(cache, position, shorter, length, 'a');
            }
        }
    }
}

TEST(a_stored_name_is_found_by_a_string_that_ends_at_a_guard_page)
{
    static table_context context;
    start(4, 0, false);
    catalog_key_context(&context, &syscaches[RELNAMENSP]);
    struct table *table = table_create(&subject.arena, &context, 4);
    table_key key = {{key_numbered(0).values[0]}};
    bool found;
    const table_entry *entry = table_enter(table, &key, &found);
    key.values[0].text = memcpy(fenced_memory().end - sizeof "n0", "n0", sizeof "n0");
    ck_assert(table_enter(table, &key, &found) == entry && found);
}
#endif

#if defined(TABLE_KEY_IS_BINARY) && defined(IS_SHIPPED_TABLE)
/* Or it would look for the entries where the changed hash says. */
TEST(removal_does_not_hash_the_key_again)
{
    start(16, 0, false);
    for (uint32_t number = 0; number < 100; number++)
        require(enter(number));
    hash_is_constant = true;
    for (uint32_t number = 0; number < 100; number += 2)
        erase(number);
    hash_is_constant = false;
    check_contents(100);
}
#endif
