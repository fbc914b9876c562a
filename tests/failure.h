/* Lets a test go on after fail(), with its message. */
#ifndef TESTS_FAILURE_H
#define TESTS_FAILURE_H

#include "support/fail.h"

#include <setjmp.h>
#include <stdio.h>
#include <string.h>

static inline void jump_back(void *place)
{
    longjmp(*(jmp_buf *)place, 1);
}

/* NULL if the action succeeds. */
static inline const char *failure_of(void (*action)(void *context), void *context)
{
    static char message[4096];
    FILE *const usual = stderr;
    const char *volatile failure = message + strlen("catcache_sim: ");
    stderr = fmemopen(message, sizeof message, "w");
    jmp_buf place;
    push_cleanup(jump_back, &place);
    if (setjmp(place) == 0) {
        action(context);
        pop_cleanup();
        failure = NULL;
    }
    fclose(stderr);
    stderr = usual;
    return failure;
}

#endif
