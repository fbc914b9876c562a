/* What servers reads from other programs: callgrind's profiles, and pg_regress's diffs. */
#include "../unit.h"
#include "experiment/measures.h"
#include "servers/callgrind.h"
#include "servers/diffs.h"

#include <sys/mman.h>
#include <unistd.h>

static const char *file_with(const char *content)
{
    const int file = memfd_create("input", 0);
    ck_assert_int_eq(write(file, content, strlen(content)), (ssize_t)strlen(content));
    return text_of("/proc/self/fd/%d", file);
}

/* memcpy works for two callers, for one of them through fread and for the other through palloc. */
static const char *profile_with(int for_loading, int for_copying)
{
    return file_with(text_of("# callgrind format\n"
                             "events: Ir Dr Dw I1mr D1mr D1mw ILmr DLmr DLmw\n"
                             "summary: 1\n\n"
                             "ob=(1) /opt/bin/postgres\n"
                             "fl=(1) ???\n"
                             "fn=(0) load_file.constprop.0'main\n"
                             "0 100 1 1 50 4 2 50 1\n"
                             "cob=(2) /lib/libc.so.6\n"
                             "cfn=(4) fread'load_file.constprop.0'main\n"
                             "calls=1 0 \n"
                             "0 99999 1 1\n"
                             "+2 20\n\n"
                             "ob=(2)\n"
                             "fn=(4)\n"
                             "* 30\n"
                             "fn=(2) __memcpy_avx_unaligned_erms'fread'load_file.constprop.0'main\n"
                             "-3 %d 0 0 0 6 2 0 0 2\n"
                             "fn=(3) __memcpy_sse2_unaligned'palloc0'copy_row'main\n"
                             "7 %d\n\n"
                             "totals: %d 1 1\n",
                             for_loading, for_copying, 150 + for_loading + for_copying));
}

TEST(a_function_is_charged_to_the_nearest_caller_that_is_no_helper)
{
    struct profile profile = {0};
    const char *path = profile_with(400, 50);
    callgrind_add(&profile, path, 2);
    ck_assert_uint_eq(profile.count, 4);
    ck_assert_double_eq(callgrind_total(path), 600);
    ck_assert_double_eq(profile_total(&profile).instructions, 300);
    ck_assert_double_eq(profile_costs(&profile, "memcpy", "copy_row")->instructions, 25);
    const struct costs loading = *profile_costs(&profile, "memcpy", "load_file");
    ck_assert(loading.instructions == 200 && loading.l1_misses == 4 && loading.l2_misses == 1);
    const struct costs own = *profile_costs(&profile, "load_file", "main");
    ck_assert(own.instructions == 60 && own.l1_misses == 3 && own.l2_misses == 0.5);
    profile_free(&profile);
}

TEST(a_profile_that_was_cut_short_has_no_total)
{
    ck_assert(!is_measured(callgrind_total(file_with("fn=(1) main\n0 5\ntotals: 12"))));
    ck_assert(!is_measured(callgrind_total(file_with(""))));
}

TEST(the_largest_differences_and_the_rest_add_up)
{
    struct profile profiles[2] = {{0}, {0}};
    callgrind_add(&profiles[0], profile_with(400, 500), 1);
    callgrind_add(&profiles[1], profile_with(470, 300), 1);
    profile_costs(&profiles[1], "new", "main")->instructions = 5;
    condense_profiles(profiles, 2);
    ck_assert_double_eq(profile_total(&profiles[0]).instructions, 1050);

    struct profile difference = profile_difference(&profiles[1], &profiles[0], 2);
    ck_assert_uint_eq(difference.count, 3);
    ck_assert_str_eq(difference.functions[0].caller, "copy_row");
    ck_assert_double_eq(difference.functions[0].costs.instructions, -200);
    ck_assert_double_eq(difference.functions[1].costs.instructions, 70);
    ck_assert_str_eq(difference.functions[2].name, PROFILE_REST);
    ck_assert_double_eq(difference.functions[2].costs.instructions, 5);
    profile_free(&difference);
    profile_free(&profiles[0]);
    profile_free(&profiles[1]);
}

#define DIFF_OF(test)                                                                              \
    "diff -U3 /x/expected/" test ".out /y/results/" test ".out\n"                                  \
    "--- /x/expected/" test "_1.out\t2025-01-01 00:00:00\n"                                        \
    "+++ /y/results/" test ".out\t2025-01-01 00:00:00\n@@ -1,3 +1,3 @@\n"
#define LONG_NAME "a_name_that_is_far_too_long_for_one_size_and_not_for_another"

TEST(a_changed_plan_is_told_from_other_output)
{
    /* clang-format off */
    static const char diffs[] =
        DIFF_OF("rows") "- 63\n+ 255\n"
        DIFF_OF("joins") "  Hash Join\n-   ->  Seq Scan on a\n+   ->  Index Scan using i on a\n"
        DIFF_OF("moved") "-   ->  Seq Scan on a (rows=1)\n+     ->  Seq Scan on a (rows=2)\n"
        DIFF_OF("top") "- Seq Scan on a\n+ Index Scan using i on a\n"
        DIFF_OF("cut") "-   ->  Seq Scan on " LONG_NAME "\n+   ->  Seq Scan on " LONG_NAME "_too\n"
        DIFF_OF("crashed") "- Sort\n-   ->  Seq Scan on a\n+connection to server was lost\n";
    /* clang-format on */
    struct regression outcome = {0};
    read_regression_diffs(&outcome, file_with(diffs));
    ck_assert_str_eq(words_join(&outcome.failed, " "), "rows joins moved top cut crashed");
    ck_assert_str_eq(words_join(&outcome.changed_plans, " "), "joins top");
}
