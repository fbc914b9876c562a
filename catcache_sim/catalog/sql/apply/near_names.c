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

static struct name_key key_in(const struct object *owner, enum object_kind kind, const char *name)
{
    return (struct name_key){name, owner, .index = owner != NULL ? namespace_index(kind) : 0};
}

/* Text that is not parsed says nothing of a name's owner, so it is also kept under none. */
static void add_for_any_owner(struct server *server, struct name_map *map, struct object *object,
                              const char *name)
{
    point_at(server, map, key_in(object->owner, object->kind, name), object);
    if (!object->is_scratch && !object->is_assumed)
        point_at(server, map, key_in(NULL, KIND_NONE, name), object);
}

static void add_guess(struct server *server, struct object *object, const char *name)
{
    if (name != NULL && strcmp(name, object->stored) != 0)
        add_for_any_owner(server, &server->near_names.guesses, object, name);
}

bool near_names_looks_cut(const struct server *server, const char *name)
{
    const size_t length = encoded_length(server->encoding, name);
    return length < DEFAULT_NAMEDATALEN && length + LONGEST_CHARACTER >= DEFAULT_NAMEDATALEN &&
           length + encoding_most_slack(server->encoding, name) >= DEFAULT_NAMEDATALEN - 1;
}

static bool may_have_come_cut(const struct server *server, const struct object *object)
{
    return !object->is_made_up && !object->is_scratch && !object->is_assumed &&
           kinds[object->kind].scope != SCOPE_SESSION && !kinds[object->kind].refuses_long_names &&
           strcmp(object->spelling, object->stored) == 0 &&
           (object->original != NULL || near_names_looks_cut(server, object->stored));
}

void near_names_restore_spelling(struct server *server, struct object *object, const char *name)
{
    if (strcmp(object->spelling, name) == 0 || !may_have_come_cut(server, object))
        return;
    object->spelling = name;
    point_at(server, &server->near_names.restored, (struct name_key){.name = name}, object);
}

void near_names_add(struct server *server, struct object *object)
{
    struct near_names *near = &server->near_names;
    add_guess(server, object, object->usual_name);
    const bool is_whole = object->stored == object->spelling;
    if (is_whole) {
        if (!object->is_made_up && strlen(object->stored) + LONGEST_CHARACTER > server->limit)
            point_at(server, &near->spellings, (struct name_key){.name = object->stored}, object);
        if (server->limit >= DEFAULT_NAMEDATALEN && near_names_looks_cut(server, object->stored))
            add_for_any_owner(server, &near->already_cut, object, object->stored);
    } else if (object->is_made_up) {
        add_guess(server, object, object->spelling);
        add_guess(server, object, server_cut(server, object->spelling, DEFAULT_NAMEDATALEN - 1));
    } else if (server->limit > PREFIX_BYTES) {
        const char *prefix = server_cut(server, object->spelling, PREFIX_BYTES);
        point_at(server, &near->prefixes, key_in(object->owner, object->kind, prefix), object);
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
    return object != NULL && object->is_alive && !object->is_assumed &&
           (owner == NULL || object->owner == owner);
}

const struct object *near_names_find_already_cut(struct server *server, enum object_kind kind,
                                                 const struct object *owner, const char *name)
{
    if (server->near_names.already_cut.count == 0)
        return NULL;
    const char *cut = server_cut(server, name, DEFAULT_NAMEDATALEN - 1);
    struct object *const *found =
        name_map_find(&server->near_names.already_cut, key_in(owner, kind, cut));
    const bool is_meant = cut != name && found != NULL && is_there(*found, owner) &&
                          strcmp((*found)->stored, cut) == 0 && may_have_come_cut(server, *found);
    return is_meant ? *found : NULL;
}

const struct object *near_names_find_cut_rival(struct server *server, const struct object *object)
{
    if (object->usual_name == NULL)
        return NULL;
    struct object as_cut = *object;
    as_cut.stored = object->usual_name;
    const struct object *rival = namespace_rival(server, &as_cut);
    return rival != NULL && may_have_come_cut(server, rival) ? rival : NULL;
}

const struct object *near_names_find_meant(struct server *server, enum object_kind kind,
                                           const struct object *owner, const char *name)
{
    struct name_key key = key_in(owner, kind, name);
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
    return spelled != NULL && *spelled != NULL && (*spelled)->is_alive &&
           strcmp((*spelled)->spelling, name) == 0;
}
