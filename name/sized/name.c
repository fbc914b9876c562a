/* The NAME type's public functions. Those that read a name hand over to the chosen path. */
#define PGN_CALL /* the headers' inline calls become the exported functions */
#include "sized/path.h"

size_t pgname_set_encoded(pgname *name, const char *text, pgname_encoding encoding)
{
    const size_t length = strlen(text);
    const size_t kept = pgname_clip(text, length, PGNAME_DATALEN - 1, encoding);
    memmove(name->data, text, kept);
    memset(name->data + kept, 0, PGNAME_DATALEN - kept);
    return length;
}

size_t pgname_set(pgname *name, const char *utf8)
{
    return pgname_set_encoded(name, utf8, PGNAME_UTF8);
}

pgname_status pgname_set_strict(pgname *name, const char *text)
{
    if (strlen(text) >= PGNAME_DATALEN)
        return PGNAME_TOO_LONG;
    pgname_set(name, text);
    return PGNAME_OK;
}

void pgname_hash_batch(const pgname *const *names, size_t count, uint32_t *hashes)
{
    chosen_path()->hash_batch(names, count, hashes);
}

void pgname_hash_fast_batch(const pgname *const *names, size_t count, uint64_t seed,
                            uint64_t *hashes)
{
    chosen_path()->hash_fast_batch(names, count, seed, hashes);
}
