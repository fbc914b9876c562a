/* Asking the map with plain text, which may not be read past its length as a name may. */
#include "sized/map_layout.h"

static const pgname *name_from_text(pgname *name, const char *text, size_t length)
{
    return map_key_from_text(name, text,
                             pgname_clip(text, length, PGNAME_DATALEN - 1, PGNAME_UTF8));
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
