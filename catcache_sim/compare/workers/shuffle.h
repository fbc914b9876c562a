/*
 * Puts the functions of an object file in a random order, with random gaps.
 *
 * A linker script could do it, but a linker spends most of its time on each section, and a worker
 * has one for each function. Here they are joined into one. No instruction is touched: symbols and
 * relocations only move with their functions, so this knows nothing of the CPU.
 */
#ifndef COMPARE_WORKERS_SHUFFLE_H
#define COMPARE_WORKERS_SHUFFLE_H

#include <stdint.h>

/* `from` is one of this machine's ELF objects. Returns NULL, or why it cannot be done. */
const char *shuffle_functions(const char *from, const char *to, uint64_t *random);

#endif
