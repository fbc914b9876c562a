/* The identifier rules. Expected values are a real server's. */
#include "../unit.h"

#include <pgname/unsized.h>

static size_t characters_that_fit(const char *character, pgname_encoding encoding)
{
    char text[300] = "";
    for (int i = 0; i < 70; i++)
        memcpy(text + i * strlen(character), character, strlen(character) + 1);
    return pgname_clip(text, strlen(text), 63, encoding) / strlen(character);
}

TEST(the_limit_counts_bytes_of_the_encoding)
{
    ck_assert_uint_eq(characters_that_fit("ж", PGNAME_UTF8), 31);
    ck_assert_uint_eq(characters_that_fit("温", PGNAME_UTF8), 21);
    ck_assert_uint_eq(characters_that_fit("🌱", PGNAME_UTF8), 15);
    ck_assert_uint_eq(characters_that_fit("\xe6", PGNAME_SINGLE_BYTE), 63);
    ck_assert_uint_eq(characters_that_fit("\xb2\xb9", PGNAME_EUC_JP), 31);
    ck_assert_uint_eq(pgname_clip("a\x8f\xb0\xa1", 4, 3, PGNAME_EUC_JP), 1);
    ck_assert_uint_eq(pgname_clip("\x8e\xb1z", 3, 2, PGNAME_EUC_JP), 2);
    ck_assert_uint_eq(pgname_clip("\x8e\xa2\xa1\xa1z", 5, 3, PGNAME_EUC_TW), 0);
    ck_assert_uint_eq(pgname_clip("жж", 4, 3, PGNAME_SINGLE_BYTE), 3); /* as in SQL_ASCII */
}

TEST(only_ascii_folds_in_utf8)
{
    char text[] = "Теплица_AZ@[";
    pgname_fold(text, strlen(text), PGNAME_UTF8);
    ck_assert_str_eq(text, "Теплица_az@[");
}

TEST(parsing_stays_within_its_length)
{
    char name[16];
    pgname_identifier found;
    ck_assert_int_eq(pgname_parse_identifier(name, sizeof name, "ABCDEF", 3, PGNAME_UTF8, &found),
                     PGNAME_OK);
    ck_assert_str_eq(name, "abc");
    ck_assert_uint_eq(found.consumed, 3);
    ck_assert_int_eq(pgname_parse_identifier(name, sizeof name, "\"ab\"", 3, PGNAME_UTF8, NULL),
                     PGNAME_UNTERMINATED_QUOTE);
    ck_assert_str_eq(name, "");
    ck_assert_int_eq(pgname_parse_identifier(name, sizeof name, "a", 0, PGNAME_UTF8, NULL),
                     PGNAME_NOT_AN_IDENTIFIER);
}

TEST(escapes_are_decoded_and_string_constants_are_no_identifiers)
{
    static const struct {
        const char *sql, *name, *rest;
        pgname_status status;
    } cases[] = {
        {"U&\"d\\0061t\\+000061\" x", "data", " x", PGNAME_OK},
        {"u&\"!0416\\!!\"\"\" /* c */ UESCAPE '!',", "Ж\\!\"", ",", PGNAME_OK},
        {"U&\"\\D83C\\DF31\" uescapes", "🌱", " uescapes", PGNAME_OK},
        {"U&\"abcdefghijklmn\\0416\"", "abcdefghijklmn", "", PGNAME_OK},
        {"U &\"a\"", "u", " &\"a\"", PGNAME_OK},
        {"ex'1'", "ex", "'1'", PGNAME_OK},
        {"U&\"\"", .status = PGNAME_EMPTY_IDENTIFIER},
        {"U&\"\\D83Cx\"", .status = PGNAME_BAD_ESCAPE},
        {"U&\"\\DF31\"", .status = PGNAME_BAD_ESCAPE},
        {"U&\"abcdefghijklmnopq\\0000\"", .status = PGNAME_BAD_ESCAPE},
        {"U&\"a\" UESCAPE 'f'", .status = PGNAME_BAD_ESCAPE},
        {"E'a'", .status = PGNAME_NOT_AN_IDENTIFIER},
        {"x'1'", .status = PGNAME_NOT_AN_IDENTIFIER},
        {"N'a'", .status = PGNAME_NOT_AN_IDENTIFIER},
        {"b'1'", .status = PGNAME_NOT_AN_IDENTIFIER},
        {"U&'a'", .status = PGNAME_NOT_AN_IDENTIFIER},
    };
    char name[16];
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *sql = cases[i].sql;
        pgname_identifier found;
        const pgname_status status =
            pgname_parse_identifier(name, sizeof name, sql, strlen(sql), PGNAME_UTF8, &found);
        ck_assert_msg(status == cases[i].status, "%s", sql);
        ck_assert_str_eq(name, status == PGNAME_OK ? cases[i].name : "");
        if (status == PGNAME_OK)
            ck_assert_str_eq(sql + found.consumed, cases[i].rest);
    }
    ck_assert_int_eq(
        pgname_parse_identifier(name, sizeof name, "U&\"\\00e9\"", 9, PGNAME_SINGLE_BYTE, NULL),
        PGNAME_NEEDS_CONVERSION);
}

TEST(keywords_have_their_categories)
{
    ck_assert_int_eq(pgname_keyword("name", 4), PGNAME_KEYWORD_UNRESERVED);
    ck_assert_int_eq(pgname_keyword("between", 7), PGNAME_KEYWORD_COLUMN_NAME);
    ck_assert_int_eq(pgname_keyword("left", 4), PGNAME_KEYWORD_TYPE_OR_FUNCTION_NAME);
    ck_assert_int_eq(pgname_keyword("tablet", 5), PGNAME_KEYWORD_RESERVED);
    ck_assert_int_eq(pgname_keyword("tablet", 6), PGNAME_NOT_A_KEYWORD);
    ck_assert_int_eq(pgname_keyword("", 0), PGNAME_NOT_A_KEYWORD);
}

TEST(quoting_never_leaves_half_a_name)
{
    char out[8];
    ck_assert_uint_eq(pgname_quote(out, 7, "a\"b"), 6);
    ck_assert_str_eq(out, "\"a\"\"b\"");
    ck_assert_uint_eq(pgname_quote(out, 6, "a\"b"), 6);
    ck_assert_str_eq(out, "");
    ck_assert_uint_eq(pgname_quote(NULL, 0, "table"), 7);
}

struct taken {
    char names[200][128];
    size_t count;
};

static bool is_taken(const char *name, void *context)
{
    const struct taken *taken = context;
    for (size_t i = 0; i < taken->count; i++)
        if (strcmp(taken->names[i], name) == 0)
            return true;
    return false;
}

TEST(generates_the_names_that_the_server_made)
{
    struct data_file data;
    size_t checked = 0;
    for (data_open(&data, "generated_names.tsv"); data_next(&data, "\t"); checked++) {
        char name[128];
        const char *label = data.fields[3];
        const pgname_recipe recipe = {.first = data.fields[1],
                                      .second = strcmp(label, "pkey") == 0 ? NULL : data.fields[2],
                                      .label = label};
        ck_assert_int_eq(pgname_generate(name, (size_t)data_number(&data, 0), &recipe), PGNAME_OK);
        ck_assert_str_eq(name, data.fields[4]);
    }
    ck_assert_uint_eq(checked, 168);
}

TEST(a_counter_costs_the_parts_a_byte)
{
    static struct taken taken;
    pgname_recipe recipe = {.first =
                                "greenhouse_irrigation_controller_calibration_history_archive_b",
                            .label = "pkey",
                            .is_taken = is_taken,
                            .context = &taken};
    for (taken.count = 0; taken.count < 11; taken.count++)
        ck_assert_int_eq(pgname_generate(taken.names[taken.count], 64, &recipe), PGNAME_OK);
    ck_assert_str_eq(taken.names[0],
                     "greenhouse_irrigation_controller_calibration_history_archi_pkey");
    ck_assert_str_eq(taken.names[1],
                     "greenhouse_irrigation_controller_calibration_history_arch_pkey1");
    ck_assert_str_eq(taken.names[10],
                     "greenhouse_irrigation_controller_calibration_history_arc_pkey10");

    recipe.first = "", recipe.second = "seed", recipe.label = NULL;
    for (taken.count = 0; taken.count < 2; taken.count++)
        pgname_generate(taken.names[taken.count], 64, &recipe);
    ck_assert_str_eq(taken.names[0], "_seed");
    ck_assert_str_eq(taken.names[1], "_seed_1");

    recipe.label = "a_label_that_is_too_long";
    ck_assert_int_eq(pgname_generate(taken.names[0], 16, &recipe), PGNAME_TOO_LONG);
}

TEST(columns_are_joined_until_they_fill_a_name)
{
    const char *const columns[] = {"first_column", "second_column", "third"};
    char joined[128];
    pgname_join_columns(joined, 64, columns, 3, PGNAME_UTF8);
    ck_assert_str_eq(joined, "first_column_second_column_third");
    pgname_join_columns(joined, 16, columns, 3, PGNAME_UTF8);
    ck_assert_str_eq(joined, "first_column_second_column");
}

TEST(an_index_numbers_its_repeated_columns)
{
    const char *const columns[] = {"lower", "lower1", "lower", "expr", "expr"};
    char joined[128];
    pgname_join_index_columns(joined, 64, columns, 5, PGNAME_UTF8);
    ck_assert_str_eq(joined, "lower_lower1_lower2_expr_expr1");
    pgname_join_index_columns(joined, 64, columns, 0, PGNAME_UTF8);
    ck_assert_str_eq(joined, "");

    const char *const alike_when_cut[] = {"aжжжжжжжx", "aжжжжжжжy", "third"};
    pgname_join_index_columns(joined, 16, alike_when_cut, 3, PGNAME_UTF8);
    ck_assert_str_eq(joined, "aжжжжжжж_aжжжжжж1");
}
