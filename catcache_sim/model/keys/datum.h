/* One key of a catalog cache, and the two functions that each name hash part defines. */
#ifndef MODEL_KEYS_DATUM_H
#define MODEL_KEYS_DATUM_H

#include <pgname/pgname.h>

/* An oidvector or a text. At least one word can be read, even if it is empty. */
struct key_bytes {
    uint32_t length;
    uint32_t words[];
};

/* A name being searched for is a C string: terminated and readable in full, but not padded. */
typedef union {
    uintptr_t integer;
    const pgname *name;
    const struct key_bytes *bytes;
} datum;

/* namehashfast and nameeqfast */
uint32_t name_key_hash(datum key);
bool name_key_equal(datum stored, datum wanted);

/* Whether the values are those that a server would record in a trace. */
extern const bool name_key_hash_is_postgres;

#endif
