/* What a backend asks of the kernel: memory that it has not touched yet, and files. */
#ifndef WORKER_WORKLOADS_KERNEL_H
#define WORKER_WORKLOADS_KERNEL_H

#include "support/fail.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static inline void require_of_kernel(bool succeeded, const char *doing)
{
    if (!succeeded)
        fail("the worker cannot %s: %s", doing, strerror(errno));
}

/* Each page of it costs a fault. `sharing` is MAP_PRIVATE or MAP_SHARED. */
static inline char *fresh_memory(size_t bytes, int sharing)
{
    char *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS, -1, 0);
    require_of_kernel(memory != MAP_FAILED, "map memory");
    return memory;
}

/* On a real file system, whose bookkeeping for each page is a good part of a server's cost. */
static inline int temporary_file(void)
{
    const char *folder = getenv("TMPDIR");
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/pages-XXXXXX", folder != NULL ? folder : "/tmp");
    const int file = mkstemp(path);
    require_of_kernel(file >= 0 && unlink(path) == 0, "make a temporary file");
    return file;
}

static inline void append_to_file(int file, const void *bytes, size_t count)
{
    require_of_kernel(write(file, bytes, count) == (ssize_t)count, "write a temporary file");
}

#endif
