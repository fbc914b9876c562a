/* Messages for the user, the one way to fail, and allocation that cannot come back empty. */
#ifndef SUPPORT_FAIL_H
#define SUPPORT_FAIL_H

#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))
#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))

enum exit_status {
    EXIT_CLEAN = 0,
    EXIT_FINDING = 1,
    EXIT_TROUBLE = 2
};

PRINTF_LIKE(1) void tell_user(const char *format, ...);

/* Says why, runs the clean-ups, and ends the program with EXIT_TROUBLE. */
PRINTF_LIKE(1) _Noreturn void fail(const char *format, ...);

/*
 * What must be undone however the program ends, newest first. Until interrupts_defer is called, a
 * signal runs them in its handler, so those from before then may only do what is safe there.
 */
void push_cleanup(void (*action)(void *context), void *context);
void pop_cleanup(void); /* the newest, without running it */
void run_cleanups(void);

__attribute__((returns_nonnull)) void *must_have(void *allocated);
__attribute__((returns_nonnull)) void *allocate_zeroed(size_t count, size_t size);

/* Returns the array, moved if need be, with room for `needed` elements. */
__attribute__((returns_nonnull)) void *grow_array(void *array, size_t *capacity, size_t needed,
                                                  size_t size);

/* The same, for one more than `count`, in an array that only ever grows by this. */
__attribute__((returns_nonnull)) void *extend_array(void *array, size_t count, size_t size);

/* Adds an item to any such array, which starts as NULL, and counts it. */
#define APPEND(array, count, ...)                                                                  \
    ((array) = extend_array(array, count, sizeof(__typeof__(*(array)))),                           \
     (array)[count] = (__VA_ARGS__), (count)++)

/* One self-replacing line on a terminal, which a message clears. A log gets two lines a minute. */

void progress_show(const char *doing);
void progress_bar(size_t done, size_t total, double seconds_so_far);
void progress_clear(void);

#endif
