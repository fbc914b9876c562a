/*
 * A catalog or a trace in memory: fixed-size records that refer to strings by offset. Having no
 * pointers, it passes from the driver to a worker as it is, so that no worker need parse it.
 */
#ifndef SUPPORT_DATASET_H
#define SUPPORT_DATASET_H

#include "support/string_pool.h"

#include <stdio.h>

enum {
    DATASET_MAX_RECORDS = 20000000
};
#define DATASET_MAX_TEXT ((size_t)3 << 30)

struct dataset {
    void *records;
    size_t count, capacity, record_size;
    struct string_pool strings;
    struct ids sequence;  /* the records' numbers, where they repeat in an order; or empty */
    uint32_t namedatalen; /* of the server that it came from; 0 if unknown */
};

void dataset_init(struct dataset *dataset, size_t record_size);
void dataset_free(struct dataset *dataset);

/* Whether one more record, with up to this much new text, stays within the limits. */
bool dataset_has_room(const struct dataset *dataset, size_t text_bytes);
void dataset_append(struct dataset *dataset, const void *record);
static inline const char *dataset_string(const struct dataset *dataset, uint32_t offset)
{
    return string_at(&dataset->strings, offset);
}

bool dataset_write(const struct dataset *dataset, FILE *file);

/* The result is read-only and lasts as long as the process. */
bool dataset_map(struct dataset *dataset, int descriptor);

#endif
