/* Compiled with each name hash part, as PART. A user's part gets the checks that hold for any. */
#include "../library/names.h"
#include "../library/reference.h"
#include "model/keys/datum.h"

static bool part_is(const char *name)
{
    return strcmp(PART, name) == 0;
}

static uint32_t hash_of(const pgname *name)
{
    return name_key_hash((datum){.name = name});
}

static bool are_equal(const pgname *stored, const pgname *wanted)
{
    return name_key_equal((datum){.name = stored}, (datum){.name = wanted});
}

TEST(full_hashes_every_byte_of_the_padded_name_and_the_others_only_its_text)
{
    uint64_t random = 1;
    for (size_t length = 0; length < N; length++) {
        pgname name;
        fill_name(&name, length, false, &random);
        const uint32_t of_text = (uint32_t)reference_hash_bytes(name.data, length, 0);
        if (part_is("full"))
            require(hash_of(&name) == (uint32_t)reference_hash_bytes(name.data, N, 0));
        if (part_is("fast"))
            require(hash_of(&name) == (uint32_t)reference_hash_fast(name.data, length, 0));
        require((hash_of(&name) == of_text) == name_key_hash_is_postgres);
    }
    ck_assert(name_key_hash_is_postgres || !(part_is("hashname") || part_is("strlen")));
}

TEST(what_follows_a_search_string_changes_nothing)
{
    uint64_t random = 2;
    for (size_t length = 0; length < N; length++) {
        pgname stored;
        pgname wanted;
        fill_name(&stored, length, false, &random);
        copy_with_junk(&wanted, &stored, length, &random);
        require(hash_of(&wanted) == hash_of(&stored) && are_equal(&stored, &wanted));
        if (length == 0)
            continue;
        wanted.data[length - 1] = wanted.data[length - 1] == 'a' ? 'b' : 'a';
        require(!are_equal(&stored, &wanted));
        wanted.data[length - 1] = '\0';
        require(!are_equal(&stored, &wanted));
    }
}

/* Users' parts are allowed the slack that datum.h describes. */
TEST(our_parts_read_a_search_string_that_ends_at_a_guard_page)
{
    if (!part_is("hashname") && !part_is("fast") && !part_is("strlen") && !part_is("full"))
        return;
    const struct fenced memory = fenced_memory();
    uint64_t random = 3;
    for (size_t length = 0; length < N; length++) {
        pgname stored;
        fill_name(&stored, length, false, &random);
        const datum wanted = {.text = memcpy(memory.end - length - 1, stored.data, length + 1)};
        require(name_key_hash(wanted) == hash_of(&stored));
        require(name_key_equal((datum){.name = &stored}, wanted));
    }
}
