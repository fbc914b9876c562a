#ifndef FUZZ_H
#define FUZZ_H

#include "../../failure.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define require(condition)                                                                         \
    ((condition) ? (void)0 : (fprintf(stderr, "%s is false\n", #condition), abort()))

/* What the driver allocates between these two is freed by the second, as exit would do. */
void begin_run(void);
void end_run(void);

FILE *nowhere(void);

/* zlib is not ours to fuzz, and its errors have no line. */
static inline bool is_gzipped(const uint8_t *data, size_t size)
{
    return size >= 2 && data[0] == 0x1f && data[1] == 0x8b;
}

#endif
