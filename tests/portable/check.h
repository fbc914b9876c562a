/* As much of Check as the library's suites use, for targets that have no Check. It stops at a
 * failure. */
#ifndef PORTABLE_CHECK_H
#define PORTABLE_CHECK_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    void (*run)(int);
} TTest;

typedef struct {
    const TTest *tests[64];
    int repeats[64];
    int count, runs;
} Suite, TCase, SRunner;

static inline Suite *only_suite(void)
{
    static Suite suite;
    return &suite;
}

static inline void add_test(Suite *suite, const TTest *test, int repeats)
{
    if (suite->count == 64)
        abort();
    suite->tests[suite->count] = test;
    suite->repeats[suite->count++] = repeats;
}

static inline void run_tests(Suite *suite)
{
    for (int test = 0; test < suite->count; test++)
        for (int repeat = 0; repeat < suite->repeats[test]; repeat++, suite->runs++)
            suite->tests[test]->run(repeat);
    printf("%d checks passed\n", suite->runs);
}

#define START_TEST(name)                                                                           \
    static void name##_run(int _i);                                                                \
    static const TTest name[] = {{name##_run}};                                                    \
    static void name##_run(int _i)
#define END_TEST
#define suite_create(name) only_suite()
#define tcase_create(name) ((void)(name), only_suite())
#define tcase_set_timeout(group, seconds) (void)(seconds)
#define tcase_add_loop_test(group, test, first, end) add_test(group, test, end)
#define suite_add_tcase(suite, group) (void)(group)
#define srunner_create(suite) (suite)
#define srunner_run_all(runner, mode) run_tests(runner)
#define srunner_ntests_failed(runner) 0 /* a failure has ended the program by now */
#define srunner_ntests_run(runner) (runner)->runs
#define srunner_free(runner) (void)(runner)

#define ck_abort_msg(format, ...)                                                                  \
    (printf("%s:%d: " format "\n", __FILE__, __LINE__, __VA_ARGS__), exit(1))
#define ck_assert(condition) ((condition) ? (void)0 : ck_abort_msg("%s is false", #condition))
#define ck_assert_msg(condition, ...) ((condition) ? (void)0 : ck_abort_msg(__VA_ARGS__))
#define ck_assert_int_eq(x, y) ck_assert((intmax_t)(x) == (intmax_t)(y))
#define ck_assert_uint_eq(x, y) ck_assert((uintmax_t)(x) == (uintmax_t)(y))
#define ck_assert_str_eq(x, y) ck_assert(strcmp(x, y) == 0)

#endif
