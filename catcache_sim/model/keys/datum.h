/* One key of a catalog cache, and the two functions that each name hash part defines. */
#ifndef MODEL_KEYS_DATUM_H
#define MODEL_KEYS_DATUM_H

#include <pgname/pgname.h>

/* An oidvector or a text. At least one word can be read, even if it is empty. */
struct key_bytes {
    uint32_t length;
    uint32_t words[];
};

/*
 * A stored key is a whole name. A key being searched for is text, and a server's may end at the
 * edge of a page. Here a name's width can still be read from it, for parts that take it as a name.
 */
typedef union {
    uintptr_t integer;
    const pgname *name;
    const char *text;
    const struct key_bytes *bytes;
} datum;

/* namehashfast and nameeqfast */
uint32_t name_key_hash(datum key);
bool name_key_equal(datum stored, datum wanted);

/* Whether the values are those that a server would record in a trace. */
extern const bool name_key_hash_is_postgres;

#endif
