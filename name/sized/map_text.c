/* Asking the map with plain text, which may not be read past its length as a name may. */
#include "sized/map_layout.h"

/* Zeros at the end are a terminator or padding that the caller counted in. */
static bool has_zero_inside(const char *text, size_t length)
{
    while (length > 0 && text[length - 1] == '\0')
        length--;
    return length > 0 && memchr(text, '\0', length) != NULL;
}

static bool name_from_text(pgname *name, const char *text, size_t length)
{
    if (has_zero_inside(text, length))
        return false;
    map_key_from_text(name, text, pgname_clip(text, length, PGNAME_DATALEN - 1, PGNAME_UTF8));
    return true;
}

void *pgname_map_insert_text(pgname_map *map, const char *text, size_t length, uint32_t scope,
                             bool *inserted)
{
    pgname name;
    if (name_from_text(&name, text, length))
        return pgname_map_insert(map, &name, scope, inserted);
    if (inserted != NULL)
        *inserted = false;
    return NULL;
}

void *pgname_map_find_text(const pgname_map *map, const char *text, size_t length, uint32_t scope)
{
    pgname name;
    return name_from_text(&name, text, length) ? pgname_map_find(map, &name, scope) : NULL;
}

bool pgname_map_delete_text(pgname_map *map, const char *text, size_t length, uint32_t scope)
{
    pgname name;
    return name_from_text(&name, text, length) && pgname_map_delete(map, &name, scope);
}
