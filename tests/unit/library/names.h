/* Names for the property tests. */
#ifndef NAMES_H
#define NAMES_H

#include "../unit.h"

#include <pgname/map.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    N = PGNAME_DATALEN
};

/* A test is repeated for the paths that this CPU has, so that one which it lacks is no pass. */
static inline int path_count(void)
{
    int count = 1; /* every CPU has the portable one */
    while (pgname_available_path((size_t)count) != NULL)
        count++;
    return count;
}

static inline void use_path(int index)
{
    require(pgname_use_path(pgname_available_path((size_t)index)));
}

/* A length of N leaves no terminator. After the terminator comes junk, or else zeros. */
static inline void fill_name(pgname *name, size_t length, bool junk, uint64_t *random)
{
    for (size_t i = 0; i < N; i++) {
        const uint32_t byte = i < length           ? 1 + random_below(random, 255)
                              : junk && i > length ? random_below(random, 256)
                                                   : 0;
        name->data[i] = (char)byte;
    }
}

/* The same text with other junk. */
static inline void copy_with_junk(pgname *copy, const pgname *name, size_t length, uint64_t *random)
{
    fill_name(copy, length, true, random);
    memcpy(copy->data, name->data, length);
}

/* Readable bytes with an unreadable page on each side. */
struct fenced {
    char *start, *end;
};

static inline struct fenced fenced_memory(void)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t size = (N + 64 + page) / page * page;
    char *memory = mmap(NULL, size + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    require(memory != MAP_FAILED && mprotect(memory + page, size, PROT_READ | PROT_WRITE) == 0);
    return (struct fenced){memory + page, memory + page + size};
}

#endif
