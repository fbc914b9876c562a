#ifndef FUZZ_H
#define FUZZ_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define require(condition)                                                                         \
    ((condition) ? (void)0 : (fprintf(stderr, "%s is false\n", #condition), abort()))

#ifdef FUZZ_USES_DRIVER
/* The driver keeps its strings until exit, which for a fuzzer is millions of runs away. */
#include "support/system/text.c" /* NOLINT(bugprone-suspicious-include) */

static inline void free_kept_after(const struct kept *mark)
{
    for (struct kept *next; kept_for_good != mark; kept_for_good = next) {
        next = kept_for_good->next;
        free(kept_for_good);
    }
}

static inline FILE *nowhere(void)
{
    static FILE *file;
    return file != NULL ? file : (file = fopen("/dev/null", "w"));
}
#endif

#endif
