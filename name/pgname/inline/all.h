/*
 * What PGNAME_INLINE_ALL includes: the functions on one name, for the instruction set that the
 * caller is compiled for. Nothing in this folder is for including directly.
 */
#ifndef PGNAME_INLINE_ALL_H
#define PGNAME_INLINE_ALL_H

/* The caller's warnings are not meant for our code, which is linted as part of the library. */
#pragma GCC system_header

#include "words.h"

#define PGN_PATH_TARGET
#define PGN_PATH_FUNCTION static inline

#if defined(__x86_64__) && defined(__AVX2__)
#include "vectors/avx2.h"
#elif defined(__x86_64__)
#include "vectors/sse2.h"
#elif defined(__aarch64__) && defined(__ARM_NEON) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#include "vectors/neon.h"
#else
#include "vectors/portable.h"
#endif

#if defined(__x86_64__) && defined(__BMI__)
#include <immintrin.h>
#define pgn_path_lowest_bit (size_t) _tzcnt_u64
#endif

#include "kernels/all.h"

#undef pgname_length
#undef pgname_equal
#undef pgname_compare
#undef pgname_hash
#undef pgname_hash_extended
#undef pgname_hash_fast
#undef pgname_hash_cstring
#undef pgname_hash_fast_cstring
#undef pgname_equal_cstring
#define pgname_length pgn_path_length
#define pgname_equal pgn_path_equal
#define pgname_compare pgn_path_compare
#define pgname_hash pgn_path_hash
#define pgname_hash_extended pgn_path_hash_extended
#define pgname_hash_fast pgn_path_hash_fast
#define pgname_hash_cstring pgn_path_hash_cstring
#define pgname_hash_fast_cstring pgn_path_hash_fast_cstring
#define pgname_equal_cstring pgn_path_equal_cstring

#endif
