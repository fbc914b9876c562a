/* The type against a real server's answers. */
#include "names.h"
#include "reference.h"

static const bool little_endian = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;

TEST(is_laid_out_as_in_a_catalog_row)
{
    ck_assert_uint_eq(sizeof(pgname), EXPECTED_DATALEN);
    ck_assert_uint_eq(_Alignof(pgname), 1);
}

/* A row applies if it was measured at this size, or if its text is whole at both sizes. */
REPEATED_TEST(cuts_and_hashes_as_the_server_did, path_count())
{
    use_path(_i);
    struct data_file data;
    size_t checked = 0;
    for (data_open(&data, "hashname.tsv"); data_next(&data, "\t");) {
        const char *text = data.fields[1];
        const size_t stored = (size_t)data_number(&data, 2);
        if (data_number(&data, 0) != N && (stored != strlen(text) || stored >= N))
            continue;
        pgname name;
        ck_assert_uint_eq(pgname_set(&name, text), strlen(text));
        ck_assert_uint_eq(pgname_length(&name), stored);
        if (little_endian) { /* as the measured server was */
            ck_assert_int_eq((int32_t)pgname_hash(&name), data_number(&data, 3));
            ck_assert_int_eq((int64_t)pgname_hash_extended(&name, 0), data_number(&data, 4));
            ck_assert_int_eq((int64_t)pgname_hash_extended(&name, PGNAME_PARTITION_SEED),
                             data_number(&data, 5));
            ck_assert_int_eq((int64_t)reference_hash_bytes(text, stored, PGNAME_PARTITION_SEED),
                             data_number(&data, 5));
        }
        checked++;
    }
    ck_assert(checked > 70);
}

TEST(byte_hashes_match_the_server)
{
    ck_assert_uint_eq(pgname_hash_bytes("", 0), 0xa7ea466d);
    ck_assert_uint_eq(pgname_hash_uint32(1259), 0xf3224f86);
    ck_assert_uint_eq(pgname_hash_bytes("pgbench_acco", 12) == 0x20d4b1ea, little_endian);
    ck_assert_uint_eq(pgname_hash_bytes_extended("pg_class", 8, 1) == 0xc9c4390ee4349fad,
                      little_endian);
}

TEST(the_version_is_the_same_as_text_and_as_a_number)
{
    const int number = pgname_version_number();
    char text[40];
    snprintf(text, sizeof text, "%d.%d.%d", number / 10000, number / 100 % 100, number % 100);
    ck_assert_str_eq(text, PGNAME_VERSION);
}

TEST(set_pads_with_zeros)
{
    pgname name;
    pgname expected = {"abc"};
    memset(&name, 'x', sizeof name);
    pgname_set(&name, "abc");
    ck_assert(memcmp(&name, &expected, sizeof name) == 0);
}

TEST(strict_setter_refuses_what_does_not_fit)
{
    char text[N + 1] = {0};
    pgname name = {"before"};
    memset(text, 'x', N);
    ck_assert_int_eq(pgname_set_strict(&name, text), PGNAME_TOO_LONG);
    ck_assert_str_eq(name.data, "before");
    ck_assert_int_eq(pgname_set_strict(&name, text + 1), PGNAME_OK);
    ck_assert_uint_eq(pgname_length(&name), N - 1);
}

static void name_skipped_paths(void)
{
    static const char *const paths[] = {"avx512", "avx2", "sse2", "neon"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++)
        if (!pgname_use_path(paths[i]))
            printf("SKIPPED the path %s, which this CPU lacks\n", paths[i]);
}

TEST(paths_can_be_listed_and_forced)
{
    const char *last = NULL;
    name_skipped_paths();
    printf("paths:");
    for (size_t i = 0; pgname_available_path(i) != NULL; i++) {
        last = pgname_available_path(i);
        printf(" %s", last);
        ck_assert(pgname_use_path(last));
        ck_assert_str_eq(pgname_current_path(), last);
    }
    puts("");
    fflush(stdout);
    require(last != NULL);
    ck_assert_str_eq(last, "portable");
    ck_assert(!pgname_use_path("mmx") && !pgname_use_path(NULL));
    ck_assert_str_eq(pgname_current_path(), "portable");
}

/* In LATIN1, 0xe9 is a whole character. In UTF-8 it starts one of three bytes. */
TEST(the_encoding_decides_where_to_cut)
{
    char text[N + 2];
    memset(text, 'a', N + 1);
    text[N - 2] = '\xe9';
    text[N + 1] = '\0';
    pgname name;
    ck_assert_uint_eq(pgname_set_encoded(&name, text, PGNAME_SINGLE_BYTE), N + 1);
    ck_assert_uint_eq(pgname_length(&name), N - 1);
    pgname_set(&name, text);
    ck_assert_uint_eq(pgname_length(&name), N - 2);
}
