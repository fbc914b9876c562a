/* What the unit test programs share. Each is a set of suites linked with runner.c. */
#ifndef UNIT_H
#define UNIT_H

#include "support/random.h"

#include <check.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#undef fail /* an old name of Check's, and one of ours */

void register_test(const char *file, const TTest *test, int repeats);

/* A test that registers itself, so that none can be written and never run. `_i` counts repeats. */
#define REPEATED_TEST(name, repeats)                                                               \
    static void name##_body(int _i);                                                               \
    START_TEST(name)                                                                               \
    {                                                                                              \
        name##_body(_i);                                                                           \
    }                                                                                              \
    END_TEST                                                                                       \
    __attribute__((constructor)) static void name##_register(void)                                 \
    {                                                                                              \
        register_test(__FILE__, name, repeats);                                                    \
    }                                                                                              \
    static void name##_body(int _i __attribute__((unused)))

#define TEST(name) REPEATED_TEST(name, 1)

/* Check records every assertion that passes, which is too slow for the innermost loops. */
#define require(condition)                                                                         \
    ((condition) ? (void)0 : (ck_abort_msg("%s is false", #condition), abort()))

enum {
    MAX_FIELDS = 16
};

/* A file of tests/data, with its header skipped. */
struct data_file {
    FILE *file;
    char line[8192];
    const char *fields[MAX_FIELDS];
};

void data_open(struct data_file *data, const char *name);

/* Closes the file after the last row. */
bool data_next(struct data_file *data, const char *separator);

static inline long long data_number(const struct data_file *data, size_t field)
{
    return strtoll(data->fields[field], NULL, 10);
}

#endif
