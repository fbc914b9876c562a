/* Sizes of PostgreSQL 18's cache structures and plain catalog rows on a 64-bit machine. */
#ifndef LAYOUT_ROWS_H
#define LAYOUT_ROWS_H

#include "layout/chunk_size.h"

enum {
    /* CatCTup: magic 4, hash 4, keys 32, links 16, references and flags 8, tuple 24, pointers 16 */
    CACHE_ENTRY_HEADER = 104,
    CACHE_ROW_PADDING = 8,  /* MAXIMUM_ALIGNOF, allowed for aligning the row behind the header */
    CACHE_LIST_HEADER = 80, /* CatCList, without its members */
    CACHE_BUCKET = 16,      /* dlist_head */
};

/* A row's t_len, tuple header included, less its one name. */
enum {
    PG_CLASS_ROW = 112,
    PG_ATTRIBUTE_ROW = 68,
    PG_TYPE_ROW = 116,
    PG_PROC_ROW = 120, /* a built-in function with two arguments */
    PG_NAMESPACE_ROW = 40,
    PG_AUTHID_ROW = 48,
    PG_AUTH_MEMBERS_ROW = 43,
    PG_ENUM_ROW = 36,
};

enum {
    ROW_NAME_OFFSET = 28,    /* a tuple header of 24 bytes, and an oid */
    TYPICAL_NAME_BYTES = 16, /* for a name that is not known */
    FIRST_USER_OID = 16384   /* FirstNormalObjectId */
};

/* The room for a name in a row or a key. What follows it is aligned to four bytes. */
static inline size_t stored_name_width(size_t namedatalen)
{
    return round_up(namedatalen, 4);
}

/* The same if names had their own length: two bytes that give it, the text, and a zero. */
static inline size_t variable_names_width(size_t names, size_t text_bytes)
{
    return round_up(text_bytes + 3 * names, 4);
}

static inline size_t row_length(size_t without_name, size_t namedatalen)
{
    return without_name + stored_name_width(namedatalen);
}

#endif
