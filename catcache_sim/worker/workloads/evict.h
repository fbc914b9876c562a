/* Makes memory cold, as a backend's other work would. */
#ifndef WORKER_WORKLOADS_EVICT_H
#define WORKER_WORKLOADS_EVICT_H

#include <stdatomic.h>
#include <stddef.h>

enum {
    CACHE_LINE = 64
};

static inline void evict_line(const char *address)
{
#if defined(__x86_64__)
    __builtin_ia32_clflush(address);
#elif defined(__aarch64__)
    __asm__ volatile("dc civac, %0" : : "r"(address) : "memory");
#else
    (void)address;
#endif
}

/* From all of its caches. Each line that holds any of the bytes goes. */
static inline void evict_from_cpu(const char *memory, size_t bytes)
{
    for (size_t at = 0; at < bytes; at += CACHE_LINE)
        evict_line(memory + at);
    evict_line(memory + bytes - 1);
    atomic_thread_fence(memory_order_seq_cst);
}

#endif
