/* Makes memory cold, as a backend's other work would. */
#ifndef WORKER_WORKLOADS_EVICT_H
#define WORKER_WORKLOADS_EVICT_H

#include <stdatomic.h>
#include <stddef.h>

enum {
    CACHE_LINE = 64,
    OTHER_WORK_BYTES = 1 << 20
};

struct other_work {
    volatile char bytes[OTHER_WORK_BYTES];
};

/* As the rest of a query does, this leaves what was used before in the CPU's last cache at best. */
static inline void do_other_work(struct other_work *work)
{
    for (size_t at = 0; at < OTHER_WORK_BYTES; at += CACHE_LINE)
        work->bytes[at] = 1;
}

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
