/* Every path against the plain references, at every length and alignment, beside guard pages. */
#include "names.h"
#include "reference.h"

/* Places 0 to 63 give every alignment, starting against the far guard; 64 is against the near. */
static pgname *name_at(struct fenced memory, size_t place)
{
    return (pgname *)(place == 64 ? memory.start : memory.end - N - place);
}

REPEATED_TEST(hashes_and_length_read_only_the_text, path_count())
{
    use_path(_i);
    const struct fenced memory = fenced_memory();
    uint64_t random = 1;
    for (size_t length = 0; length <= N; length++) {
        pgname text;
        pgname junky;
        fill_name(&text, length, false, &random);
        copy_with_junk(&junky, &text, length, &random);
        const uint64_t seed = random_next(&random);
        const uint64_t fast = reference_hash_fast(text.data, length, seed);
        const uint64_t plain = reference_hash_bytes(text.data, length, 0);
        const uint64_t seeded = reference_hash_bytes(text.data, length, seed);
        for (size_t turn = 0; turn<2 * (size_t)65; turn += length> 256 ? 43 : 1) {
            pgname *name = name_at(memory, turn / 2);
            *name = turn % 2 == length % 2 ? text : junky;
            require(pgname_length(name) == length);
            require(pgname_hash(name) == (uint32_t)plain);
            require(pgname_hash_extended(name, 0) == plain);
            require(pgname_hash_extended(name, seed) == seeded);
            require(pgname_hash_fast(name, seed) == fast);
        }
        const char *bytes = memcpy(memory.end - length, text.data, length);
        require(pgname_hash_bytes(bytes, length) == (uint32_t)plain);
        require(pgname_hash_bytes_extended(bytes, length, seed) == seeded);
    }
}

/* With junk after it, as far as the guard: `gap` bytes of it. */
static const char *cstring_at(struct fenced memory, const pgname *name, size_t length, size_t gap)
{
    char *text = memory.end - gap - 1 - length;
    memset(text, '#', length + 1 + gap);
    memcpy(text, name->data, length);
    text[length] = '\0';
    return text;
}

REPEATED_TEST(c_strings_give_what_names_give_and_stop_at_the_guard, path_count())
{
    use_path(_i);
    const struct fenced memory = fenced_memory();
    pgname_map *map = pgname_map_create(&(pgname_map_options){0});
    uint64_t random = 5;
    for (size_t length = 0; length < N; length++) {
        pgname name;
        fill_name(&name, length, true, &random);
        const uint32_t exact = (uint32_t)reference_hash_bytes(name.data, length, 0);
        const uint64_t fast = reference_hash_fast(name.data, length, length);
        const void *value = pgname_map_insert(map, &name, 7, NULL);
        for (size_t gap = 0; gap <= 64; gap += length > 256 ? 32 : 1) {
            const char *text = cstring_at(memory, &name, length, gap);
            require(pgname_hash_cstring(text) == exact);
            require(pgname_hash_fast_cstring(text, length) == fast);
            require(pgname_equal_cstring(&name, text));
            require(pgname_map_find_cstring(map, text, 7) == value);
            require(pgname_map_find_cstring(map, text, 8) == NULL);

            pgname other = name;
            other.data[gap % 2 == 0 ? length : random_below(&random, length + 1)] ^= 1;
            require(!pgname_equal_cstring(&other, text));
        }
    }
    pgname_map_destroy(map);
}

/* Where memory is tagged, the 16 bytes after an allocation fault as a guard page does. */
REPEATED_TEST(a_c_string_can_end_with_its_allocation, path_count())
{
    use_path(_i);
    pgname_map *map = pgname_map_create(NULL);
    uint64_t random = 6;
    for (size_t length = 0; length < (N < 80 ? N : 80); length++) {
        pgname name;
        fill_name(&name, length, false, &random);
        char *text = strdup(name.data);
        require(pgname_hash_cstring(text) == pgname_hash(&name));
        require(pgname_hash_fast_cstring(text, 1) == pgname_hash_fast(&name, 1));
        require(pgname_equal_cstring(&name, text));
        const void *value = pgname_map_insert(map, &name, 7, NULL);
        require(pgname_map_find_cstring(map, text, 7) == value);
        free(text);
    }
    pgname_map_destroy(map);
}

REPEATED_TEST(a_c_string_that_is_too_long_is_hashed_whole_and_equals_no_name, path_count())
{
    static char text[N + 2];
    pgname name;
    memset(text, 'x', N + 1);
    memset(&name, 'x', N);
    use_path(_i);
    require(pgname_hash_cstring(text) == (uint32_t)reference_hash_bytes(text, N + 1, 0));
    require(pgname_hash_fast_cstring(text, 1) == reference_hash_fast(text, N + 1, 1));
    require(!pgname_equal_cstring(&name, text) && pgname_equal_cstring(&name, text + 1));
}

static int sign(int value)
{
    return (value > 0) - (value < 0);
}

REPEATED_TEST(equality_and_order_agree_with_strncmp, path_count())
{
    use_path(_i);
    const struct fenced left_memory = fenced_memory();
    const struct fenced right_memory = fenced_memory();
    uint64_t random = 2;
    for (size_t length = 0; length <= N; length++) {
        pgname *left = name_at(left_memory, length % 2 * 64);
        pgname *right = name_at(right_memory, length % 65);
        fill_name(left, length, true, &random);
        copy_with_junk(right, left, length, &random);
        require(pgname_equal(left, right) && pgname_compare(left, right) == 0);
        for (size_t at = 0; at < N; at += at + 2 >= length || length <= 256
                                              ? 1
                                              : 1 + random_below(&random, length - at - 1)) {
            const char before = right->data[at];
            right->data[at] =
                (char)(random_below(&random, 4) == 0 ? 0 : random_below(&random, 256));
            const int expected = sign(strncmp(left->data, right->data, N));
            require(sign(pgname_compare(left, right)) == expected &&
                    sign(pgname_compare(right, left)) == -expected);
            require(pgname_equal(left, right) == (expected == 0) &&
                    pgname_equal(right, left) == (expected == 0));
            right->data[at] = before;
            if (at > length + 70)
                break;
        }
    }
}

REPEATED_TEST(batches_agree_with_the_references, path_count())
{
    enum {
        MOST = 100
    };
    use_path(_i);
    static pgname stored[MOST];
    const struct fenced memory = fenced_memory();
    uint64_t random = 3;
    for (size_t count = 0; count <= MOST; count++) {
        /* The longest name decides how many rounds a batch runs. */
        const size_t longest = count % 10 == 0 || count - 30 > N ? N : count - 30;
        const pgname *names[MOST] = {0};
        size_t lengths[MOST];
        for (size_t i = 0; i < count; i++) {
            pgname *name = i == count / 3 ? name_at(memory, 0) : &stored[i];
            lengths[i] = i == count / 3 ? longest : random_below(&random, longest + 1);
            fill_name(name, lengths[i], i % 2, &random);
            names[i] = name;
        }
        uint32_t exact[MOST + 1] = {0};
        uint64_t fast[MOST + 1] = {0};
        pgname_hash_batch(names, count, exact);
        pgname_hash_fast_batch(names, count, count, fast);
        for (size_t i = 0; i < count; i++) {
            require(exact[i] == (uint32_t)reference_hash_bytes(names[i]->data, lengths[i], 0));
            require(fast[i] == reference_hash_fast(names[i]->data, lengths[i], count));
        }
        require(exact[count] == 0 && fast[count] == 0);
    }
}

REPEATED_TEST(map_reads_only_the_text, path_count())
{
    use_path(_i);
    const struct fenced memory = fenced_memory();
    pgname_map *map = pgname_map_create(&(pgname_map_options){.value_size = 1});
    uint64_t random = 4;
    for (size_t length = 0; length <= N; length++) {
        pgname text;
        pgname *name = name_at(memory, 0);
        fill_name(&text, length, false, &random);
        const void *value = pgname_map_insert(map, &text, 7, NULL);
        copy_with_junk(name, &text, length, &random);
        require(value != NULL && pgname_map_find(map, name, 7) == value &&
                pgname_map_find(map, name, 8) == NULL);
        if (length < N)
            require(pgname_map_find_text(map, memcpy(memory.end - length, text.data, length),
                                         length, 7) == value);
    }
    ck_assert_uint_eq(pgname_map_count(map), N + 1);
    pgname_map_destroy(map);
}
