#include "catalog/sql/apply/server.h"

#include <stdarg.h>

/* Whatever makes the model work without end also comes through here. */
void objects_add(struct server *server, struct objects *objects, struct object *object)
{
    if (server->most_bytes > 0 && server->memory.bytes > server->most_bytes)
        fail("%s:%u: following the SQL this far passes the limit of 1 GiB, and 8 KiB for each "
             "statement; audit it in parts",
             server->statement.place.file, server->statement.place.line);
    REGION_APPEND(&server->memory, objects->items, objects->count, object);
}

void namesakes_add(struct server *server, struct name_map *map, struct name_key key,
                   struct object *object)
{
    struct namesake **latest = name_map_at(map, &server->memory, key, sizeof *latest);
    struct namesake *added = region_allocate(&server->memory, sizeof *added);
    *added = (struct namesake){object, *latest};
    while (added->earlier != NULL && !added->earlier->object->is_alive)
        added->earlier = added->earlier->earlier;
    CHANGE(server, *latest, added);
}

const struct namesake *namesakes_of(const struct name_map *map, struct name_key key)
{
    struct namesake *const *latest = name_map_find(map, key);
    return latest != NULL ? *latest : NULL;
}

struct object *object_allocate(struct server *server, enum object_kind kind, struct object *owner)
{
    struct object *object = region_allocate(&server->memory, sizeof *object);
    object->kind = kind;
    object->owner = owner;
    object->spelling = object->stored = "";
    object->place = server->statement.place;
    object->serial = (uint32_t)server->catalog.objects.count;
    object->created_in = server->statement.number;
    object->terms = server->statement.guard.terms;
    object->is_local = true;
    object->is_scratch = owner != NULL && owner->is_scratch;
    objects_add(server, &server->catalog.objects, object);
    return object;
}

struct object *object_create_holder(struct server *server)
{
    struct object *holder = object_allocate(server, KIND_NONE, NULL);
    holder->is_alive = true;
    return holder;
}

const char *server_cut(struct server *server, const char *text, size_t limit)
{
    const uint32_t length = encoded_length(server->encoding, text);
    if (length <= limit || length == UNSTORABLE)
        return text;
    return region_text(&server->memory, text,
                       encoding_surviving_bytes(server->encoding, text, limit));
}

const char *server_stored_name(struct server *server, const char *spelling)
{
    const size_t length = encoded_length(server->encoding, spelling);
    if (length != UNSTORABLE && length > server->reporter.report.longest_name)
        server->reporter.report.longest_name = length;
    return length <= server->limit ? spelling : server_cut(server, spelling, server->limit);
}

const char *server_text(struct server *server, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = region_format(&server->memory, format, arguments);
    va_end(arguments);
    return text;
}
