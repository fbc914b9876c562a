#include "support/fail.h"

#include "support/visible.h"

#include <assert.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MOST_CLEANUPS = 8
};

static volatile struct cleanup {
    void (*action)(void *context);
    void *context;
} cleanups[MOST_CLEANUPS];
static volatile sig_atomic_t cleanup_count;

void push_cleanup(void (*action)(void *context), void *context)
{
    assert(cleanup_count < MOST_CLEANUPS);
    cleanups[cleanup_count] = (struct cleanup){action, context};
    cleanup_count++;
}

void pop_cleanup(void)
{
    cleanup_count--;
}

void run_cleanups(void)
{
    while (cleanup_count > 0) {
        const struct cleanup newest = cleanups[--cleanup_count];
        newest.action(newest.context);
    }
}

/* Allocates nothing, so that it can report exhausted memory. */
static void report(const char *format, va_list arguments)
{
    char message[4096];
    vsnprintf(message, sizeof message, format, arguments);
    progress_clear();
    fputs("catcache_sim: ", stderr);
    for (const char *at = message; *at != '\0';) {
        char shown[VISIBLE_SIZE] = "\n";
        at += *at == '\n' ? 1 : visible_character(at, shown);
        fputs(shown, stderr);
    }
    fputc('\n', stderr);
}

void tell_user(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(format, arguments);
    va_end(arguments);
}

void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(format, arguments);
    va_end(arguments);
    run_cleanups();
    fflush(stdout);
    _exit(EXIT_TROUBLE); /* what is still allocated is no leak */
}

void *must_have(void *allocated)
{
    if (allocated == NULL)
        fail("out of memory");
    return allocated;
}

void *allocate_zeroed(size_t count, size_t size)
{
    return must_have(calloc(count > 0 ? count : 1, size));
}

void *grow_array(void *array, size_t *capacity, size_t needed, size_t size)
{
    if (array != NULL && needed <= *capacity)
        return array;
    if (needed > SIZE_MAX / 2 / size)
        fail("out of memory");
    *capacity = needed + needed / 2 + 8;
    return must_have(realloc(array, *capacity * size));
}

void *extend_array(void *array, size_t count, size_t size)
{
    const bool is_full = (count & (count - 1)) == 0;
    return is_full ? must_have(realloc(array, (count > 0 ? 2 * count : 1) * size)) : array;
}
