/*
 * PostgreSQL's NAME type at a size fixed when compiling: PGNAME_DATALEN, else NAMEDATALEN, else 64.
 *
 * A name's text ends at its first zero byte, or at the end of the buffer if there is none. Bytes
 * after that zero never change a result, and no byte outside the buffer is read.
 *
 * With PGNAME_INLINE_ALL defined, the functions that read one name or string are inline.
 */
#ifndef PGNAME_PGNAME_H
#define PGNAME_PGNAME_H

#include "unsized.h"

#ifndef PGNAME_DATALEN
#ifdef NAMEDATALEN
#define PGNAME_DATALEN NAMEDATALEN
#else
#define PGNAME_DATALEN PGNAME_DEFAULT_DATALEN
#endif
#endif

#if PGNAME_DATALEN < PGNAME_SMALLEST_DATALEN || PGNAME_DATALEN > PGNAME_LARGEST_DATALEN
#error "PGNAME_DATALEN must be from PGNAME_SMALLEST_DATALEN to PGNAME_LARGEST_DATALEN"
#endif

#if defined(POSTGRES_H) && PGNAME_DATALEN != NAMEDATALEN && !defined(PGNAME_ALLOW_OTHER_DATALEN)
#error "PGNAME_DATALEN is not this server's NAMEDATALEN, so a Name is not a pgname"
#endif

/* Symbols carry the size, so that a mismatch fails to link and two sizes can share a program. */
#define PGNAME_PASTE(symbol, size) symbol##_##size
#define PGNAME_AT_SIZE(symbol, size) PGNAME_PASTE(symbol, size)
#define PGNAME_SIZED(symbol) PGNAME_AT_SIZE(symbol, PGNAME_DATALEN)

#define pgname_set PGNAME_SIZED(pgname_set)
#define pgname_set_encoded PGNAME_SIZED(pgname_set_encoded)
#define pgname_set_strict PGNAME_SIZED(pgname_set_strict)
#define pgname_length PGNAME_SIZED(pgname_length)
#define pgname_equal PGNAME_SIZED(pgname_equal)
#define pgname_compare PGNAME_SIZED(pgname_compare)
#define pgname_hash PGNAME_SIZED(pgname_hash)
#define pgname_hash_extended PGNAME_SIZED(pgname_hash_extended)
#define pgname_hash_fast PGNAME_SIZED(pgname_hash_fast)
#define pgname_hash_cstring PGNAME_SIZED(pgname_hash_cstring)
#define pgname_hash_fast_cstring PGNAME_SIZED(pgname_hash_fast_cstring)
#define pgname_equal_cstring PGNAME_SIZED(pgname_equal_cstring)
#define pgname_hash_batch PGNAME_SIZED(pgname_hash_batch)
#define pgname_hash_fast_batch PGNAME_SIZED(pgname_hash_fast_batch)
#define pgname_current_path PGNAME_SIZED(pgname_current_path)
#define pgname_available_path PGNAME_SIZED(pgname_available_path)
#define pgname_use_path PGNAME_SIZED(pgname_use_path)

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    char data[PGNAME_DATALEN];
} pgname;

/*
 * Cuts as a cast to name does, and pads with zeros. Returns strlen of the text, like strlcpy.
 * pgname_set is for a UTF8 database; give the others' encoding to pgname_set_encoded.
 */
PGNAME_API size_t pgname_set(pgname *name, const char *utf8);
PGNAME_API size_t pgname_set_encoded(pgname *name, const char *text, pgname_encoding encoding);

/* Refuses text that does not fit, as enum labels are refused, and then leaves `name` alone. */
PGNAME_API pgname_status pgname_set_strict(pgname *name, const char *text);

PGNAME_API size_t pgname_length(const pgname *name);
PGNAME_API bool pgname_equal(const pgname *left, const pgname *right);

/* Negative, zero or positive, by unsigned byte: the order of the catalogs. */
PGNAME_API int pgname_compare(const pgname *left, const pgname *right);

/* SQL's hashname and hashnameextended, bit for bit. */
PGNAME_API uint32_t pgname_hash(const pgname *name);
PGNAME_API uint64_t pgname_hash_extended(const pgname *name, uint64_t seed);

/* The same on every machine and at every size, but not PostgreSQL's, and not for storing. */
PGNAME_API uint64_t pgname_hash_fast(const pgname *name, uint64_t seed);

/*
 * For zero-terminated text that fits a name, wherever it lies: the same results as on a pgname.
 * Longer text is not cut. It is hashed whole, as the catcache hashes it, and equals no name.
 */
PGNAME_API uint32_t pgname_hash_cstring(const char *text);
PGNAME_API uint64_t pgname_hash_fast_cstring(const char *text, uint64_t seed);
PGNAME_API bool pgname_equal_cstring(const pgname *name, const char *text);

PGNAME_API void pgname_hash_batch(const pgname *const *names, size_t count, uint32_t *hashes);
PGNAME_API void pgname_hash_fast_batch(const pgname *const *names, size_t count, uint64_t seed,
                                       uint64_t *hashes);

/*
 * A path is the code for one instruction set: "avx512", "avx2", "sse2", "neon" or "portable". All
 * give the same results. The best is chosen at start-up, unless the environment's PGNAME_PATH names
 * another that this CPU can run.
 */
PGNAME_API const char *pgname_current_path(void);
PGNAME_API const char *pgname_available_path(size_t index); /* best first; NULL past the last */
PGNAME_API bool pgname_use_path(const char *path);          /* false if it is not available */

#include "inline/calls.h"

#ifdef __cplusplus
}
#endif

#ifdef PGNAME_INLINE_ALL
#include "inline/all.h"
#endif

#endif
