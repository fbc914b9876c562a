/*
 * PostgreSQL's byte hashes and identifier rules. Nothing here depends on the size of a NAME:
 * functions that need one take it as `datalen`. <pgname/pgname.h> includes this file.
 */
#ifndef PGNAME_UNSIZED_H
#define PGNAME_UNSIZED_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PGNAME_VERSION "1.3.0"
#define PGNAME_VERSION_NUMBER 10300 /* 10000 * major + 100 * minor + patch */

/* What hash partitioning gives to each column's extended hash. */
#define PGNAME_PARTITION_SEED UINT64_C(0x7a5b22367996dcfd)

#define PGNAME_SMALLEST_DATALEN 16
#define PGNAME_DEFAULT_DATALEN 64
#define PGNAME_LARGEST_DATALEN 4096

#ifdef PGNAME_API
#define PGN_DATA PGNAME_API
#else
#define PGN_DATA __attribute__((visibility("default")))
#if defined(__ELF__) && defined(__x86_64__) && !defined(__clang__)
#define PGNAME_API PGN_DATA __attribute__((noplt)) /* saves a jump */
#else
#define PGNAME_API PGN_DATA
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    PGNAME_OK,
    PGNAME_TOO_LONG,
    PGNAME_NOT_AN_IDENTIFIER,
    PGNAME_EMPTY_IDENTIFIER,
    PGNAME_UNTERMINATED_QUOTE,
    PGNAME_NO_MEMORY,
    PGNAME_BAD_ESCAPE,
    PGNAME_NEEDS_CONVERSION /* an escape beyond ASCII, in an encoding other than UTF-8 */
} pgname_status;

typedef enum {
    PGNAME_UTF8,
    PGNAME_SINGLE_BYTE, /* LATIN1, WIN1251, KOI8R, SQL_ASCII and the like */
    PGNAME_EUC_JP,      /* also EUC_JIS_2004 */
    PGNAME_EUC_CN,
    PGNAME_EUC_KR,
    PGNAME_EUC_TW
} pgname_encoding;

typedef enum {
    PGNAME_NOT_A_KEYWORD,
    PGNAME_KEYWORD_UNRESERVED,
    PGNAME_KEYWORD_COLUMN_NAME,
    PGNAME_KEYWORD_TYPE_OR_FUNCTION_NAME,
    PGNAME_KEYWORD_RESERVED
} pgname_keyword_category;

typedef struct {
    size_t consumed; /* bytes of SQL that the identifier took up, with quotes and UESCAPE */
    bool quoted;
    bool truncated; /* where the server gives its NOTICE */
} pgname_identifier;

/* PGNAME_VERSION_NUMBER of the library that the program runs with. */
PGNAME_API int pgname_version_number(void);

PGNAME_API const char *pgname_status_text(pgname_status status);

/* The server's hash_bytes family. As there, the values depend on the machine's byte order. */
PGNAME_API uint32_t pgname_hash_bytes(const void *bytes, size_t length);
PGNAME_API uint64_t pgname_hash_bytes_extended(const void *bytes, size_t length, uint64_t seed);
PGNAME_API uint32_t pgname_hash_uint32(uint32_t value);

/* hash_combine64, by which hash partitioning adds a column's hash to those before it. */
PGNAME_API uint64_t pgname_hash_combine(uint64_t earlier, uint64_t next);

/* The length of the longest run of whole characters that takes at most `limit` bytes. */
PGNAME_API size_t pgname_clip(const char *text, size_t length, size_t limit,
                              pgname_encoding encoding);

/* Folds A-Z in place. In a single-byte encoding, bytes above 127 fold as LC_CTYPE says. */
PGNAME_API void pgname_fold(char *text, size_t length, pgname_encoding encoding);

/*
 * Reads the identifier at the start of `sql` (unquoted, "quoted" or U&"escaped") into the `datalen`
 * bytes of `name`: folded or unescaped, cut, and padded with zeros. `found` may be NULL.
 */
PGNAME_API pgname_status pgname_parse_identifier(char *name, size_t datalen, const char *sql,
                                                 size_t length, pgname_encoding encoding,
                                                 pgname_identifier *found);

/* Looks a folded word up among PostgreSQL 18's keywords. */
PGNAME_API pgname_keyword_category pgname_keyword(const char *word, size_t length);

/*
 * quote_ident. Returns the length of the result. If that is `size` or more, `out` is left empty:
 * half a quoted name is not safe to put into SQL.
 */
PGNAME_API size_t pgname_quote(char *out, size_t size, const char *name);

typedef struct {
    const char *first;  /* the table; "" for an array type */
    const char *second; /* the columns, or NULL */
    const char *label;  /* "pkey", "seq", ...; NULL for an array type, as 18 names those */
    pgname_encoding encoding;
    /* While this returns true, a counter on the label goes up. NULL takes the first name. */
    bool (*is_taken)(const char *name, void *context);
    void *context;
} pgname_recipe;

/* Makes the server's name for an unnamed object. PGNAME_TOO_LONG if the label leaves no room. */
PGNAME_API pgname_status pgname_generate(char *name, size_t datalen, const pgname_recipe *recipe);

/* Joins column names into a recipe's `second`. `out` must hold 2 * datalen bytes. */
PGNAME_API void pgname_join_columns(char *out, size_t datalen, const char *const *columns,
                                    size_t count, pgname_encoding encoding);

/* The same for an index, where a repeated name gets a number: lower_lower1. */
PGNAME_API void pgname_join_index_columns(char *out, size_t datalen, const char *const *columns,
                                          size_t count, pgname_encoding encoding);

#ifdef __cplusplus
}
#endif

#endif
