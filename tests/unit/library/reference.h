/* Slow, plain versions of the hashes, written from their definitions and sharing no code with them.
 */
#ifndef REFERENCE_H
#define REFERENCE_H

#include <stddef.h>
#include <stdint.h>

uint64_t reference_hash_bytes(const char *bytes, size_t length, uint64_t seed);
uint64_t reference_hash_fast(const char *text, size_t length, uint64_t seed);

#endif
