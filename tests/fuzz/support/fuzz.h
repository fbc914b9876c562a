#ifndef FUZZ_H
#define FUZZ_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define require(condition)                                                                         \
    ((condition) ? (void)0 : (fprintf(stderr, "%s is false\n", #condition), abort()))

/* What the driver allocates after this lasts until end_run, though it was meant to last until exit.
 */
void begin_run(void);
void end_run(void);

/* The reader's message, or NULL. After a refusal, what the reader had allocated is freed. */
const char *refusal_of(void (*read)(void *context), void *context);

FILE *nowhere(void);

#endif
