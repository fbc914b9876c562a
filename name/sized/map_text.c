/* Asking the map with plain text, which may not be read past its length as a name may. */
#include "sized/path.h"

/* Pads only the block that holds the terminator: no search looks further. */
static const pgname *name_from_text(pgname *name, const char *text, size_t length)
{
    const size_t kept = pgname_clip(text, length, PGNAME_DATALEN - 1, PGNAME_UTF8);
    const size_t last_block = kept / PGNAME_BLOCK * PGNAME_BLOCK;
    const size_t rest = PGNAME_DATALEN - last_block;
    if (rest >= PGNAME_BLOCK)
        memset(name->data + last_block, 0, PGNAME_BLOCK);
    else
        memset(name->data + last_block, 0, rest);
    if (kept > 0)
        memcpy(name->data, text, kept);
    return name;
}

void *pgname_map_insert_text(pgname_map *map, const char *text, size_t length, uint32_t scope,
                             bool *inserted)
{
    pgname name;
    return pgname_map_insert(map, name_from_text(&name, text, length), scope, inserted);
}

void *pgname_map_find_text(const pgname_map *map, const char *text, size_t length, uint32_t scope)
{
    pgname name;
    return pgname_map_find(map, name_from_text(&name, text, length), scope);
}

bool pgname_map_delete_text(pgname_map *map, const char *text, size_t length, uint32_t scope)
{
    pgname name;
    return pgname_map_delete(map, name_from_text(&name, text, length), scope);
}
