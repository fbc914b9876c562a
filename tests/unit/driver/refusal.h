#ifndef DRIVER_REFUSAL_H
#define DRIVER_REFUSAL_H

#include "../unit.h"

#include "../../failure.h"
#include "input/source.h"

/* NOLINTNEXTLINE(bugprone-reserved-identifier): it is there under LeakSanitizer */
void __lsan_disable(void) __attribute__((weak));

/* A refusal would end the program, so what the reader leaves allocated is no leak. */
static inline void require_refusal(void (*read)(void *source), const char *input, const char *start)
{
    if (__lsan_disable != NULL)
        __lsan_disable();
    struct source source = source_from_memory("f", input, strlen(input));
    const char *failure = failure_of(read, &source);
    require(failure != NULL);
    ck_assert_msg(strstr(failure, start) == failure, "%s", failure);
}

#endif
