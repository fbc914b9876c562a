/* The map against a plain list. Each operation is three bytes: what, a length, and a variant. */
#include "support/fuzz.h"

#include <pgname/map.h>
#include <string.h>

struct known {
    pgname name;
    uint32_t scope;
    uint32_t *value;
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    pgname_map *map =
        pgname_map_create(&(pgname_map_options){.value_size = sizeof(uint32_t), .seed = size % 4});
    struct known *list = malloc((size / 3 + 1) * sizeof *list);
    size_t count = 0;
    for (; size >= 3; data += 3, size -= 3) {
        struct known key = {.scope = data[2] >> 4};
        const size_t length = data[1] % (PGNAME_DATALEN + 1);
        memset(key.name.data, data[0] & 0x80 ? data[0] : 0, sizeof key.name);
        memset(key.name.data, 'a', length);
        if (length < PGNAME_DATALEN)
            key.name.data[length] = '\0';
        if (length > 0)
            key.name.data[length - 1] = (char)('a' + data[2] % 16);
        size_t at = 0;
        while (at < count && (list[at].scope != key.scope ||
                              strncmp(list[at].name.data, key.name.data, PGNAME_DATALEN) != 0))
            at++;

        pgname_use_path(pgname_available_path(data[0] >> 3 & 3));
        void *found;
        pgname_map_find_batch(map, &(const pgname *){&key.name}, &key.scope, 1, &found);
        require(found == (at < count ? list[at].value : NULL) &&
                found == pgname_map_find(map, &key.name, key.scope));
        if (data[0] % 8 == 0) {
            require(pgname_map_reserve(map, data[1]) == PGNAME_OK);
        } else if (data[0] % 8 < 3) {
            require(pgname_map_delete(map, &key.name, key.scope) == (at < count));
            if (at < count)
                list[at] = list[--count];
        } else {
            key.value = pgname_map_insert(map, &key.name, key.scope, NULL);
            require(at < count ? key.value == found && *key.value == key.scope + 1
                               : *key.value == 0);
            *key.value = key.scope + 1;
            list[at] = key;
            count += at == count;
        }
    }
    size_t visited = 0;
    for (pgname_map_iterator at = {0}; pgname_map_next(map, &at); visited++)
        require(*(uint32_t *)at.value == at.scope + 1);
    require(visited == count && pgname_map_count(map) == count);
    pgname_map_destroy(map);
    free(list);
    return 0;
}
