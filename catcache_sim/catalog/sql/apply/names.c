/* Gives objects their names and takes them away, as the catalogs' unique indexes allow. */
#include "catalog/sql/apply/names.h"

#include "catalog/kinds.h"
#include "layout/namedatalen.h"

/* A composite type is in pg_class too, but is looked up as a type. */
uint32_t namespace_index(enum object_kind kind)
{
    const bool is_in_second = kinds[kind].base == KIND_TYPE || !is_in_index(kind, FIRST_INDEX);
    return index_key(kind, is_in_second ? SECOND_INDEX : FIRST_INDEX);
}

/* 0 if it is in only one. A sequence must find this one free, but does not take it. */
static uint32_t other_index(enum object_kind kind)
{
    const uint32_t first = index_key(kind, FIRST_INDEX);
    return namespace_index(kind) == first ? index_key(kind, SECOND_INDEX) : first;
}

static struct name_key key_of(const struct object *object, uint32_t index)
{
    return (struct name_key){object->stored, object->owner, index, object->signature};
}

struct name_entry *namespace_entry(struct server *server, struct name_key key)
{
    return name_map_at(&server->catalog.names, &server->memory, key, sizeof(struct name_entry));
}

static struct object *holder_of(const struct server *server, struct name_key key)
{
    const struct name_entry *entry = name_map_find(&server->catalog.names, key);
    return entry != NULL ? entry->object : NULL;
}

void report_followed(struct server *server, const char *spelling)
{
    if (server->reporter.followed != NULL && strlen(spelling) >= SMALLEST_NAMEDATALEN - 1)
        string_intern(server->reporter.followed, spelling, strlen(spelling));
}

struct object *object_create(struct server *server, enum object_kind kind, struct object *owner,
                             struct name name)
{
    struct object *object = object_allocate(server, kind, owner);
    report_followed(server, name.text);
    object->spelling = name.text;
    object->stored =
        kinds[kind].refuses_long_names ? name.text : server_stored_name(server, name.text);
    object->place.line = name.line;
    if (server->limit >= DEFAULT_NAMEDATALEN && strlen(name.text) >= DEFAULT_NAMEDATALEN)
        object->usual_name = server_cut(server, name.text, DEFAULT_NAMEDATALEN - 1);
    return object;
}

struct object *object_clone(struct server *server, const struct object *original,
                            struct object *owner)
{
    struct object *clone = object_allocate(server, original->kind, owner);
    clone->spelling = original->spelling;
    clone->stored = original->stored;
    clone->usual_name = original->usual_name;
    clone->is_made_up = original->is_made_up;
    clone->place = original->place;
    return clone;
}

void object_declare(struct server *server, const struct object *object)
{
    report_declaration(server, object);
    const bool is_too_long = kinds[object->kind].refuses_long_names &&
                             server_stored_name(server, object->spelling) != object->spelling;
    if (is_too_long || encoded_length(server->encoding, object->spelling) == UNSTORABLE ||
        kind_why_reserved(object->kind, object->owner->kind, object->spelling) != NULL)
        error_raise(server, &error_invalid_name);
}

struct object *namespace_find(const struct server *server, enum object_kind kind,
                              const struct object *owner, const char *stored, const char *signature)
{
    return holder_of(server, (struct name_key){stored, owner, namespace_index(kind), signature});
}

struct object *namespace_rival(struct server *server, const struct object *object)
{
    struct object *rival = holder_of(server, key_of(object, namespace_index(object->kind)));
    if (rival == NULL && other_index(object->kind) != 0)
        rival = holder_of(server, key_of(object, other_index(object->kind)));
    return rival;
}

static void count_constraint(struct server *server, const struct object *object, int change)
{
    const struct object *schema = object->owner->owner;
    if (kinds[object->kind].base != KIND_CONSTRAINT || schema == NULL)
        return;
    const struct name_key key = {object->stored, .owner = schema};
    int *count =
        name_map_at(&server->catalog.constraint_names, &server->memory, key, sizeof *count);
    CHANGE(server, *count, *count + change);
}

static void add_overload(struct server *server, struct object *function)
{
    const struct name_key key = {function->stored, function->owner,
                                 .index = namespace_index(function->kind)};
    namesakes_add(server, &server->catalog.overloads, key, function);
}

static void occupy(struct server *server, struct object *object)
{
    struct name_entry *entry =
        namespace_entry(server, key_of(object, namespace_index(object->kind)));
    doubt_taken_name(server, entry, object);
    CHANGE(server, entry->object, object);
    if (other_index(object->kind) != 0 && object->kind != KIND_SEQUENCE) {
        struct name_entry *other =
            namespace_entry(server, key_of(object, other_index(object->kind)));
        CHANGE(server, other->object, object);
    }
    if (scopes[kinds[object->kind].scope].by_arguments && object->signature != NULL)
        add_overload(server, object);
    count_constraint(server, object, 1);
    near_names_add(server, object);
    doubt_other_schemas(server, object);
    CHANGE(server, object->is_alive, true);
}

static void vacate(struct server *server, const struct object *object, uint32_t index)
{
    struct name_entry *entry = name_map_find(&server->catalog.names, key_of(object, index));
    if (entry == NULL || entry->object != object)
        return;
    CHANGE(server, entry->object, NULL);
    CHANGE(server, entry->free_since, server->statement.number);
    doubt_freed_name(server, entry, object);
}

void namespace_remove(struct server *server, struct object *object)
{
    if (!object->is_alive || object->owner == NULL)
        return;
    vacate(server, object, namespace_index(object->kind));
    if (other_index(object->kind) != 0)
        vacate(server, object, other_index(object->kind));
    count_constraint(server, object, -1);
    CHANGE(server, object->is_alive, false);
    make_up_release_number(server, object);
}

static bool can_be_silent(const struct object *rival, const struct object *object,
                          enum on_conflict on_conflict)
{
    if (on_conflict == IF_NOT_EXISTS)
        return kinds[object->kind].scope != SCOPE_SCHEMA ||
               (kinds[rival->kind].indexes & IN_PG_CLASS) != 0;
    const bool are_triggers = kinds[object->kind].base == KIND_TRIGGER && rival->partner == NULL;
    return on_conflict == OR_REPLACE && (rival->kind == object->kind || are_triggers);
}

/* What was only assumed gives way. So does what may have gone unseen, to one that is named alike.
 */
static void raise_duplicate(struct server *server, struct object *rival,
                            const struct object *object)
{
    if (rival->is_assumed || object->is_assumed) {
        if (!report_if_cut_alike(server, rival, object, NULL) && rival->is_assumed)
            doubt_early_use(server, rival, object);
        return;
    }
    const bool is_same = !object->is_made_up && objects_are_named_alike(server, rival, object);
    if (is_same && doubt_excuses_duplicate(server, rival, object))
        return;
    report_rivals(server, rival, object, EFFECT_ERROR);
    const bool meets_type =
        (kinds[rival->kind].indexes & IN_PG_CLASS) == 0 || kinds[object->kind].base == KIND_TYPE;
    const bool is_duplicate_type = kinds[object->kind].scope == SCOPE_SCHEMA && meets_type;
    error_raise(server, error_duplicate(is_duplicate_type ? KIND_TYPE : object->kind));
}

static void join_owner(struct server *server, struct object *object)
{
    if (object->table != NULL)
        dependency_add(server, object, INDEX_OF, object->table);
    else
        dependency_add(server, object, object->owner->kind == KIND_SCHEMA ? IN_SCHEMA : MEMBER_OF,
                       object->owner);
}

static void name_array(struct server *server, struct object *array, const char *element)
{
    namespace_remove(server, array);
    const char *name = make_up_array_name(server, array->owner, element);
    CHANGE(server, array->stored, name);
    CHANGE(server, array->spelling, name);
    occupy(server, array);
}

static void add_array(struct server *server, struct object *element)
{
    const bool is_type = kinds[element->kind].scope == SCOPE_SCHEMA &&
                         is_in_index(element->kind, IN_PG_TYPE) && element->kind != KIND_SEQUENCE;
    if (!is_type || element->is_assumed)
        return;
    element->array = object_allocate(server, KIND_TYPE, element->owner);
    element->array->is_array = true;
    element->array->is_made_up = true;
    name_array(server, element->array, element->stored);
    dependency_add(server, element->array, PART_OF, element);
}

/* An array type gives way to a new name, though not to one that moves in from another schema. */
static void make_way(struct server *server, const struct object *object)
{
    struct object *rival = *object->stored == '_' ? namespace_rival(server, object) : NULL;
    if (rival != NULL && rival->is_array)
        name_array(server, rival, object->stored);
}

/* Returns whether the rival keeps the name. If it does not, the name is free afterwards. */
static bool settle_conflict(struct server *server, struct object *rival,
                            const struct object *object, enum on_conflict on_conflict)
{
    if (rival->is_assumed && object->kind == KIND_SCHEMA) { /* what is in it stays there */
        report_if_cut_alike(server, rival, object, NULL);
        CHANGE(server, rival->spelling, object->spelling);
        CHANGE(server, rival->is_assumed, false);
        return true;
    }
    /* The rival itself may not have been made. */
    if (strcmp(rival->spelling, object->spelling) == 0)
        doubt_taken_name(
            server, namespace_entry(server, key_of(rival, namespace_index(rival->kind))), object);
    if (!rival->is_assumed && can_be_silent(rival, object, on_conflict)) {
        report_rivals(server, rival, object,
                      on_conflict == OR_REPLACE ? EFFECT_REPLACEMENT : EFFECT_SKIP);
        return true;
    }
    if (server->reporter.is_quiet)
        return true;
    raise_duplicate(server, rival, object);
    if (server->journal.is_off) /* there would be no undoing the rest */
        return true;
    if (rival->is_assumed)
        doubt_early_members(server, object, rival);
    namespace_remove(server, rival);
    return false;
}

/* By its own clause, or by a block's guard or handler. */
static bool allows_for_rival(const struct server *server, const struct object *object,
                             enum on_conflict on_conflict)
{
    const bool is_guarded =
        server->statement.guard.condition != NULL && !doubt_guard_ignores(server, object);
    return on_conflict != RAISE_ERROR || is_guarded || server->statement.has_handler;
}

struct object *namespace_enter(struct server *server, struct object *object,
                               enum on_conflict on_conflict)
{
    make_way(server, object);
    struct object *rival = namespace_rival(server, object);
    if (rival != NULL && settle_conflict(server, rival, object, on_conflict))
        return rival;
    if (rival == NULL && allows_for_rival(server, object, on_conflict))
        report_if_made_again(server, object);
    if (rival == NULL && on_conflict == IF_NOT_EXISTS)
        doubt_kept_members(
            server, namespace_entry(server, key_of(object, namespace_index(object->kind))), object);
    object->is_conditional = doubt_guard_ignores(server, object);
    occupy(server, object);
    join_owner(server, object);
    add_array(server, object);
    return object;
}

/* Its partner has just lost its name, and that conflict has been reported. */
static bool has_lost_partner(const struct object *object)
{
    return object->partner != NULL && !object->partner->is_alive;
}

void namespace_enter_partner(struct server *server, struct object *object, struct object *partner)
{
    object->partner = partner;
    CHANGE(server, partner->partner, object);
    struct object *rival = namespace_rival(server, object);
    if (rival != NULL && has_lost_partner(rival))
        namespace_remove(server, rival);
    namespace_enter(server, object, RAISE_ERROR);
}

void namespace_rename(struct server *server, struct object *object, const struct object *model)
{
    if (model->owner == object->owner)
        make_way(server, model);
    struct object *rival =
        object->kind == KIND_SEQUENCE
            ? namespace_find(server, KIND_TABLE, model->owner, model->stored, NULL)
            : namespace_rival(server, model);
    if (rival != NULL && !(object->partner != NULL && has_lost_partner(rival)))
        raise_duplicate(server, rival, model);
    if (rival != NULL)
        namespace_remove(server, rival);
    object->freed_in = server->statement.number;
    namespace_remove(server, object);
    const bool moves = model->owner != object->owner && object->table == NULL;
    if (moves)
        dependency_remove(server, object, IN_SCHEMA, object->owner);
    CHANGE(server, object->owner, model->owner);
    CHANGE(server, object->spelling, model->spelling);
    CHANGE(server, object->stored, model->stored);
    CHANGE(server, object->usual_name, model->usual_name);
    CHANGE(server, object->is_made_up, model->is_made_up);
    CHANGE(server, object->place, model->place);
    occupy(server, object);
    if (moves)
        join_owner(server, object);
    if (object->array != NULL && !moves)
        name_array(server, object->array, object->stored);
    if (object->array != NULL && moves && rival == NULL) /* or the element's conflict says it all */
        namespace_rename(server, object->array, object_clone(server, object->array, object->owner));
}
