/* The map against a plain array, and under an allocator that counts and fails. */
#include "names.h"
#include "sized/map_layout.h"

enum {
    KEYS = 3000,
    SCOPES = 3
};

struct allocator {
    size_t live_bytes, calls, failing_call;
};

static void *allocate(size_t size, void *context)
{
    struct allocator *allocator = context;
    if (++allocator->calls == allocator->failing_call)
        return NULL;
    allocator->live_bytes += size;
    return malloc(size);
}

static void release(void *memory, size_t size, void *context)
{
    ((struct allocator *)context)->live_bytes -= size;
    free(memory);
}

static pgname_map *create(struct allocator *allocator)
{
    return pgname_map_create(
        &(pgname_map_options){sizeof(uint64_t), 5, allocate, release, allocator});
}

/* Keys differ only near their ends, and neighbours only in their scopes. */
static const pgname *name_of(size_t key)
{
    static pgname name;
    const size_t number = key / SCOPES;
    const size_t prefix = number * 7 % (N < 150 ? N - 7 : 143);
    memset(name.data, 'p', prefix);
    snprintf(name.data + prefix, 8, "%u", (unsigned)(number % 1000000));
    return &name;
}

static void check_contents(const pgname_map *map, uint64_t *const *expected)
{
    static pgname names[KEYS];
    static const pgname *pointers[KEYS];
    static uint32_t scopes[KEYS];
    static void *values[KEYS];
    size_t count = 0;
    size_t visited = 0;
    for (size_t key = 0; key < KEYS; key++) {
        names[key] = *name_of(key);
        pointers[key] = &names[key];
        scopes[key] = key % SCOPES;
    }
    pgname_map_find_batch(map, pointers, scopes, KEYS, values);
    for (size_t key = 0; key < KEYS; key++) {
        require(values[key] == expected[key] && (expected[key] == NULL || *expected[key] == key));
        count += expected[key] != NULL;
    }
    for (pgname_map_iterator at = {0}; pgname_map_next(map, &at); visited++) {
        const size_t key = (size_t) * (uint64_t *)at.value;
        require(expected[key] == at.value && at.scope == key % SCOPES);
        require(strcmp(at.name, name_of(key)->data) == 0 && at.length == strlen(at.name));
    }
    require(visited == count && pgname_map_count(map) == count);
}

TEST(random_operations_agree_with_an_array_on_any_mix_of_paths)
{
    struct allocator allocator = {0};
    pgname_map *map = create(&allocator);
    uint64_t *expected[KEYS] = {0};
    uint64_t random = 1;
    for (size_t step = 0; step < 120000; step++) {
        const size_t key = random_below(&random, KEYS);
        const uint32_t scope = key % SCOPES;
        const pgname *name = name_of(key);
        require(pgname_map_find(map, name, scope) == expected[key]);
        if (random_below(&random, 10) < (step / 20000 % 2 == 0 ? 9U : 3U)) {
            bool inserted;
            uint64_t *value = step % 2 ? pgname_map_insert(map, name, scope, &inserted)
                                       : pgname_map_insert_text(map, name->data, strlen(name->data),
                                                                scope, &inserted);
            require(inserted == (expected[key] == NULL) &&
                    (inserted ? *value == 0 : value == expected[key]));
            *(expected[key] = value) = key;
        } else {
            const bool deleted =
                step % 2 ? pgname_map_delete(map, name, scope)
                         : pgname_map_delete_text(map, name->data, strlen(name->data), scope);
            require(deleted == (expected[key] != NULL));
            expected[key] = NULL;
        }
        if (step % 5000 == 0) {
            use_path((int)(step / 5000) % path_count());
            check_contents(map, expected);
        }
    }
    pgname_map_destroy(map);
    ck_assert_uint_eq(allocator.live_bytes, 0);
}

/* The index is as full as it gets, so that some tags mislead and some groups overflow. */
REPEATED_TEST(a_batch_finds_what_single_searches_find_in_a_large_map, path_count())
{
    enum {
        STORED = 2 * MAP_GROUPS_ALL_CACHED * MAP_GROUP_LOAD,
        ASKED = 2 * STORED + 1
    };
    static const pgname name = {"everywhere"};
    static const pgname *names[ASKED];
    static uint32_t scopes[ASKED];
    static void *expected[ASKED];
    static void *values[ASKED];
    use_path(_i);
    pgname_map *map = pgname_map_create(NULL);
    for (uint32_t i = 0; i < ASKED; i++) {
        names[i] = &name;
        scopes[i] = i;
        expected[i] = i % 2 == 1 ? pgname_map_insert(map, &name, i, NULL) : NULL;
    }
    memset(values, 0xff, sizeof values);
    pgname_map_find_batch(map, names, scopes, ASKED, values);
    ck_assert(memcmp(values, expected, sizeof values) == 0);
    pgname_map_destroy(map);
}

/* The first group's counter of entries that passed it by has 8 bits, and must not wrap round. */
TEST(hundreds_of_keys_with_one_home_stay_findable_as_others_go)
{
    enum {
        CROWD = 400,
        HOME_BITS = 0x3f /* CROWD keys need no more than 64 groups */
    };
    const pgname name = {"crowded"};
    pgname_map *map = pgname_map_create(&(pgname_map_options){0});
    require(pgname_map_reserve(map, CROWD) == PGNAME_OK && map->index.mask == HOME_BITS);
    uint32_t scopes[CROWD];
    size_t count = 0;
    for (uint32_t scope = 0; count < CROWD; scope++) {
        char *value = pgname_map_insert(map, &name, scope, NULL);
        if ((map_entry_of(map, value)->hash & HOME_BITS) == 0)
            scopes[count++] = scope;
        else
            pgname_map_delete(map, &name, scope);
    }
    for (size_t i = 0; i < CROWD; i++)
        require(pgname_map_delete(map, &name, scopes[i]));
    pgname_map_destroy(map);
}

TEST(each_allocation_can_fail_and_leaves_the_map_whole)
{
    for (size_t failing = 1;; failing++) {
        struct allocator allocator = {.failing_call = failing};
        pgname_map *map = create(&allocator);
        uint64_t *expected[KEYS] = {0};
        bool failed = map == NULL;
        for (size_t key = 0; map != NULL && key < KEYS; key++) {
            expected[key] = pgname_map_insert(map, name_of(key), key % SCOPES, NULL);
            if (expected[key] != NULL) {
                *expected[key] = key;
            } else {
                failed = true;
                check_contents(map, expected);
            }
        }
        if (map != NULL)
            check_contents(map, expected);
        pgname_map_destroy(map);
        require(allocator.live_bytes == 0 && failed == (allocator.calls >= failing));
        if (!failed) {
            ck_assert(failing > 15);
            return;
        }
    }
}

TEST(entries_can_be_deleted_while_iterating)
{
    struct allocator allocator = {0};
    pgname_map *map = create(&allocator);
    for (size_t key = 0; key < KEYS; key++)
        pgname_map_insert(map, name_of(key), key % SCOPES, NULL);
    size_t deleted = 0;
    for (pgname_map_iterator at = {0}; pgname_map_next(map, &at);)
        deleted += pgname_map_delete_text(map, at.name, at.length, at.scope);
    ck_assert_uint_eq(deleted, KEYS);
    ck_assert_uint_eq(pgname_map_count(map), 0);
    pgname_map_destroy(map);
}

TEST(memory_follows_the_text_and_is_reused)
{
    enum {
        COUNT = 20000
    };
    struct allocator allocator = {0};
    pgname_map *map = create(&allocator);
    size_t first_bytes = 0;
    for (uint32_t generation = 0; generation < 3; generation++) {
        for (uint32_t i = 0; i < COUNT; i++)
            pgname_map_insert_text(map, "fifteen_letters", 15, generation * COUNT + i, NULL);
        first_bytes = generation == 0 ? allocator.live_bytes : first_bytes;
        ck_assert_uint_eq(allocator.live_bytes, first_bytes);
        for (uint32_t i = 0; i < COUNT; i++)
            require(pgname_map_delete_text(map, "fifteen_letters", 15, generation * COUNT + i));
    }
    ck_assert(first_bytes < 60 * (size_t)COUNT);
    pgname_map_destroy(map);
}

TEST(long_text_is_cut_as_the_setter_cuts_it)
{
    static char text[3 * N + 1];
    for (size_t i = 0; i < N; i++)
        memcpy(text + 3 * i, "温", 4);
    pgname name;
    pgname_set(&name, text);
    pgname_map *map = pgname_map_create(&(pgname_map_options){0});
    const void *value = pgname_map_insert(map, &name, 0, NULL);
    ck_assert(value != NULL && pgname_map_find_text(map, text, strlen(text), 0) == value);
    ck_assert(pgname_map_find_text(map, NULL, 0, 0) == NULL);
    pgname_map_destroy(map);
}

TEST(limits_are_refused_and_the_largest_value_fits)
{
    ck_assert(pgname_map_create(
                  &(pgname_map_options){.value_size = PGNAME_MAP_MAX_VALUE_SIZE + 1}) == NULL);
    ck_assert(pgname_map_create(&(pgname_map_options){.allocate = allocate}) == NULL);
    pgname_map *map =
        pgname_map_create(&(pgname_map_options){.value_size = PGNAME_MAP_MAX_VALUE_SIZE});
    ck_assert_int_eq(pgname_map_reserve(map, SIZE_MAX), PGNAME_NO_MEMORY);
    for (size_t key = 0; key < 20; key++)
        memset(pgname_map_insert(map, name_of(key), key % SCOPES, NULL), 0xff,
               PGNAME_MAP_MAX_VALUE_SIZE);
    ck_assert_int_eq(pgname_map_reserve(map, 1000), PGNAME_OK);
    for (size_t key = 0; key < 20; key++)
        ck_assert(pgname_map_find(map, name_of(key), key % SCOPES) != NULL);
    pgname_map_destroy(map);
}

TEST(no_options_make_a_set)
{
    pgname_map *map = pgname_map_create(NULL);
    ck_assert(map != NULL && pgname_map_insert_text(map, "a", 1, 0, NULL) != NULL);
    ck_assert(pgname_map_find_cstring(map, "a", 0) != NULL);
    pgname_map_destroy(map);
}

TEST(text_with_a_zero_inside_is_refused_but_a_counted_terminator_is_not)
{
    pgname_map *map = pgname_map_create(NULL);
    const void *value = pgname_map_insert_text(map, "a", 1, 0, NULL);
    bool inserted = true;
    ck_assert(pgname_map_insert_text(map, "a\0b", 3, 0, &inserted) == NULL && !inserted);
    ck_assert(pgname_map_find_text(map, "a\0b", 3, 0) == NULL);
    ck_assert(!pgname_map_delete_text(map, "a\0b", 3, 0));
    ck_assert(pgname_map_find_text(map, "a\0", 3, 0) == value);
    pgname_map_destroy(map);
}

TEST(taking_the_first_entry_again_and_again_skips_what_is_gone_and_misses_nothing)
{
    pgname_map *map = pgname_map_create(NULL);
    for (int filling = 0; filling < 2; filling++) {
        for (size_t key = 0; key < KEYS; key++)
            pgname_map_insert(map, name_of(key), key % SCOPES, NULL);
        for (size_t left = KEYS; left > 0; left--) {
            pgname_map_iterator first = {0};
            require(pgname_map_next(map, &first));
            require(map_value_at(map, map->no_entry_before) == first.value);
            require(pgname_map_delete_text(map, first.name, first.length, first.scope));
        }
        ck_assert(!pgname_map_next(map, &(pgname_map_iterator){0}));
    }
    pgname_map_destroy(map);
}
