/*
 * A reference may miss its object because it has the name that another size would store, the whole
 * of a name that the server made to fit, or a name that a tool has shortened. No server keeps such
 * names. The model does, so that it can say what was meant.
 */
#include "catalog/sql/apply/names.h"

#include "layout/namedatalen.h"

enum {
    PREFIX_BYTES = 40 /* what a tool keeps of a name at least, when it shortens it with a hash */
};

static void point_at(struct server *server, struct name_map *map, struct name_key key,
                     struct object *object)
{
    struct object **meant = name_map_at(map, &server->memory, key, sizeof *meant);
    CHANGE(server, *meant, object);
}

static void add_near_name(struct server *server, struct name_map *map, struct object *object,
                          const char *name)
{
    if (name != NULL && strcmp(name, object->stored) != 0)
        point_at(server, map,
                 (struct name_key){name, object->owner, .index = namespace_index(object->kind)},
                 object);
}

void near_names_add(struct server *server, struct object *object)
{
    struct near_names *near = &server->near_names;
    add_near_name(server, &near->guesses, object, object->usual_name);
    const bool is_whole = object->stored == object->spelling;
    if (is_whole) {
        if (!object->is_made_up && strlen(object->stored) + LONGEST_CHARACTER > server->limit)
            point_at(server, &near->spellings, (struct name_key){.name = object->stored}, object);
    } else if (object->is_made_up) {
        add_near_name(server, &near->guesses, object, object->spelling);
        add_near_name(server, &near->guesses, object,
                      server_cut(server, object->spelling, DEFAULT_NAMEDATALEN - 1));
    } else if (server->limit > PREFIX_BYTES) {
        add_near_name(server, &near->prefixes, object,
                      server_cut(server, object->spelling, PREFIX_BYTES));
    }
}

/* Such as the four hexadecimal digits that SQLAlchemy puts on a name that it has shortened. */
static bool is_hashed_form_of(const char *name, const char *spelling)
{
    const char *hash = strrchr(name, '_');
    return hash != NULL && hash - name >= PREFIX_BYTES && strlen(hash) > 4 &&
           hash[1 + strspn(hash + 1, "0123456789abcdef")] == '\0' &&
           strncmp(name, spelling, (size_t)(hash - name)) == 0;
}

static bool is_there(const struct object *object, const struct object *owner)
{
    return object != NULL && object->is_alive && object->owner == owner && !object->is_assumed;
}

const struct object *near_names_find_meant(struct server *server, enum object_kind kind,
                                           const struct object *owner, const char *name)
{
    struct name_key key = {name, owner, .index = namespace_index(kind)};
    struct object *const *guessed = name_map_find(&server->near_names.guesses, key);
    if (guessed != NULL) {
        const struct object *meant = *guessed;
        return is_there(meant, owner) && (meant->is_made_up || meant->usual_name != NULL) ? meant
                                                                                          : NULL;
    }
    if (strlen(name) <= PREFIX_BYTES)
        return NULL;
    key.name = server_cut(server, name, PREFIX_BYTES);
    struct object *const *started = name_map_find(&server->near_names.prefixes, key);
    const struct object *meant = started != NULL ? *started : NULL;
    return is_there(meant, owner) && is_hashed_form_of(name, meant->spelling) ? meant : NULL;
}

bool near_names_is_spelling(const struct server *server, const char *name)
{
    struct object *const *spelled =
        name_map_find(&server->near_names.spellings, (struct name_key){.name = name});
    return spelled != NULL && *spelled != NULL && (*spelled)->is_alive;
}
