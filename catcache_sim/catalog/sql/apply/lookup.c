/* Finds the object that a statement names, along the search path; or else assumes it. */
#include "catalog/sql/apply/names.h"

#include <ctype.h>

enum {
    MOST_SCHEMAS = 66
};

static struct object *owner_outside_schemas(const struct server *server, enum object_kind kind)
{
    const enum scope scope = kinds[kind].scope;
    if (scope == SCOPE_SESSION)
        return server->session.owner;
    return scope == SCOPE_SCHEMAS || scope == SCOPE_KIND_IN_DATABASE ? server->session.database
                                                                     : server->catalog.cluster;
}

static struct name_key key_for(const struct reference *reference, const struct object *owner,
                               const char *stored)
{
    return (struct name_key){stored, owner, namespace_index(reference->kind), reference->signature};
}

static bool is_known_free(const struct server *server, struct name_key key)
{
    const struct name_entry *entry = name_map_find(&server->catalog.names, key);
    return entry != NULL && entry->object == NULL && entry->free_since > server->doubts.last_unseen;
}

/* After DROP ... IF EXISTS, whether or not anything had the name. */
static void note_free(struct server *server, struct name_key key)
{
    struct name_entry *entry = namespace_entry(server, key);
    CHANGE(server, entry->free_since, server->statement.number);
    if (!server->statement.guard.may_not_run)
        CHANGE(server, entry->possible_holder, NULL);
}

/* Of several, one that is spelled so. */
static struct object *find_overload(const struct server *server, const struct reference *reference,
                                    const struct object *owner, const char *stored)
{
    const struct name_key key = key_for(reference, owner, stored);
    struct object *found = NULL;
    size_t tried = 0;
    for (const struct namesake *link = namesakes_of(&server->catalog.overloads, key);
         link != NULL && tried++ < MOST_NAMESAKES_TRIED; link = link->earlier) {
        struct object *overload = link->object;
        if (!overload->is_alive || overload->owner != owner ||
            strcmp(overload->stored, stored) != 0)
            continue;
        if (strcmp(overload->spelling, reference->path.name.text) == 0)
            return overload;
        found = overload;
    }
    return found;
}

static struct object *find_in(const struct server *server, const struct reference *reference,
                              const struct object *owner, const char *stored)
{
    const bool by_name_alone =
        scopes[kinds[reference->kind].scope].by_arguments && reference->signature == NULL;
    struct object *found = by_name_alone ? find_overload(server, reference, owner, stored) : NULL;
    return found != NULL
               ? found
               : namespace_find(server, reference->kind, owner, stored, reference->signature);
}

/* An assumed object may really be in a later schema, so it counts only if no other is found. */
static struct object *find_among(const struct server *server, const struct reference *reference,
                                 struct objects owners, const char *stored)
{
    struct object *assumed = NULL;
    for (size_t i = 0; i < owners.count; i++) {
        struct object *found = find_in(server, reference, owners.items[i], stored);
        if (found != NULL && !found->is_assumed)
            return found;
        assumed = assumed != NULL ? assumed : found;
    }
    return assumed;
}

static bool has_known_members(const struct server *server, const struct object *owner,
                              enum object_kind kind)
{
    if (kinds[kind].parent == KIND_NONE || kind == KIND_INDEX || doubt_covers(server, owner) ||
        owner->original != NULL)
        return false;
    return kind != KIND_COLUMN || !owner->has_unknown_columns;
}

/* A tool does so to clear the way for a new object, such as orders__tmp. */
static bool may_clear_way(const struct reference *reference, const struct object *object)
{
    return reference->intent == TO_DROP && reference->may_be_missing && object->original == NULL;
}

/* What a longer name has beyond the object's own. */
static const char *rest_of_name(const struct reference *reference, const struct object *object)
{
    const char *name = reference->path.name.text;
    return name + strnlen(name, strlen(object->stored));
}

/*
 * Whether a longer name is taken for the whole of the object's own. One that may clear the way is,
 * only if no table would be lost, and if the object's name ends within a word of it or has its
 * schema written out, as in a dump.
 */
static bool is_whole_name(const struct reference *reference, const struct object *object)
{
    if (!may_clear_way(reference, object))
        return true;
    if (kinds[object->kind].has_columns)
        return false;
    const unsigned char next = (unsigned char)*rest_of_name(reference, object);
    const bool ends_within_word = isalpha(next) || next >= 0x80;
    const struct object *whole = object->table != NULL ? object->table : object->owner;
    return ends_within_word || object->is_qualified || whole->is_qualified;
}

/* Reports the object that a reference which finds nothing was meant for, if there is one. */
static bool report_if_meant(struct server *server, const struct reference *reference,
                            const struct object *owner)
{
    const struct name name = reference->path.name;
    const char *doubt = NULL;
    const struct object *meant =
        near_names_find_already_cut(server, reference->kind, owner, name.text);
    if (meant != NULL && !is_whole_name(reference, meant)) {
        if (starts_with(rest_of_name(reference, meant), "__")) /* as the suffixes of tools do */
            return false;
        doubt = "IF EXISTS, which may only clear the way for a new object";
    }
    if (meant == NULL)
        meant = near_names_find_meant(server, reference->kind, owner, name.text);
    if (meant != NULL)
        report_miss(server, meant, name, reference->may_be_missing ? EFFECT_SKIP : EFFECT_ERROR,
                    doubt);
    return meant != NULL;
}

/* Whether it is known not to exist. Reports an object that the reference was likely meant for. */
static bool is_missing(struct server *server, const struct reference *reference,
                       struct objects owners, const char *stored)
{
    bool is_known_missing = false;
    EACH_OBJECT (owner, owners) {
        if (is_known_free(server, key_for(reference, owner, stored))) {
            if (owner != server->session.temporary_schema)
                is_known_missing = true;
            continue;
        }
        is_known_missing |= report_if_meant(server, reference, owner);
    }
    return is_known_missing;
}

/* A history may be partial, so what it uses without having made is taken to be there. */
static struct object *assume(struct server *server, const struct reference *reference,
                             struct object *owner)
{
    struct object *assumed = object_create(server, reference->kind, owner, reference->path.name);
    assumed->is_assumed = true;
    assumed->signature = reference->signature;
    const bool was_quiet = server->reporter.is_quiet;
    server->reporter.is_quiet =
        true; /* a type of that name is no rival for what may not even be a table */
    assumed = namespace_enter(server, assumed, RAISE_ERROR);
    server->reporter.is_quiet = was_quiet;
    return assumed;
}

/* Looks in each of the owners. What is not found would be in `home`. */
static struct object *resolve_among(struct server *server, const struct reference *reference,
                                    struct objects owners, struct object *home)
{
    const enum object_kind kind = reference->kind;
    const struct name name = reference->path.name;
    const char *stored =
        kinds[kind].refuses_long_names ? name.text : server_stored_name(server, name.text);
    struct object *found = find_among(server, reference, owners, stored);
    if ((found == NULL || found->is_assumed) && reference->intent != TO_USE)
        doubt_note_miss(server, stored);
    if (found != NULL) {
        if (is_whole_name(reference, found))
            near_names_restore_spelling(server, found, name.text);
        report_other_spelling(server, found, name,
                              reference->intent == TO_DROP ? EFFECT_DROPS : EFFECT_WRONG_OBJECT);
        return found;
    }

    const bool missing =
        is_missing(server, reference, owners, stored) || has_known_members(server, home, kind);
    if (reference->may_be_missing) {
        report_followed(server, name.text);
        doubt_missing_in_schema(server, kind, home, name);
    }
    if (reference->may_be_missing && reference->intent == TO_DROP) {
        note_free(server, key_for(reference, home, stored));
        return NULL;
    }
    if (missing && reference->may_be_missing)
        return NULL;
    if (missing && kinds[kind].base != KIND_FUNCTION)
        error_raise(server, error_undefined(kind));
    const bool could_not_be_undone = missing && server->journal.is_off;
    return reference->may_be_builtin || could_not_be_undone ? NULL
                                                            : assume(server, reference, home);
}

struct object *lookup_member(struct server *server, struct object *owner,
                             struct reference reference)
{
    return resolve_among(server, &reference, (struct objects){&owner, 1}, owner);
}

static struct object *resolve_schema(struct server *server, struct name name, bool may_be_missing)
{
    if (strcmp(name.text, "pg_temp") == 0)
        return server->session.temporary_schema;
    return lookup_member(server, server->session.database,
                         (struct reference){.kind = KIND_SCHEMA,
                                            .path.name = name,
                                            .may_be_missing = may_be_missing});
}

/* Those that exist, or may. */
static size_t searched_schemas(struct server *server, struct object **schemas)
{
    const struct names *path = server->session.has_local_search_path
                                   ? &server->session.local_search_path
                                   : &server->session.search_path;
    size_t count = 0;
    if (server->session.new_schema != NULL)
        schemas[count++] = server->session.new_schema;
    for (size_t i = 0; i < path->count && count + 1 < MOST_SCHEMAS; i++) {
        const struct name name =
            strcmp(path->items[i].text, "$user") == 0 ? server->session.role : path->items[i];
        if (name.text == NULL || *name.text == '\0' || strcmp(name.text, "pg_temp") == 0)
            continue;
        struct object *schema = resolve_schema(server, name, true);
        if (schema != NULL)
            schemas[count++] = schema;
    }
    return count;
}

struct object *lookup_object(struct server *server, struct reference reference)
{
    if (!scopes[kinds[reference.kind].scope].by_schema)
        return lookup_member(server, owner_outside_schemas(server, reference.kind), reference);
    if (reference.path.schema.text != NULL) {
        struct object *schema =
            resolve_schema(server, reference.path.schema, reference.may_be_missing);
        return schema != NULL ? lookup_member(server, schema, reference) : NULL;
    }
    if (!reference.may_be_builtin)
        server->statement.has_guessed_schema |= server->session.has_unknown_search_path;
    struct object *schemas[MOST_SCHEMAS] = {server->session.temporary_schema};
    const size_t count = 1 + searched_schemas(server, schemas + 1);
    struct object *home = count > 1 ? schemas[1] : server->session.temporary_schema;
    return resolve_among(server, &reference, (struct objects){schemas, count}, home);
}

struct object *lookup_relation(struct server *server, struct path path)
{
    return lookup_object(server, (struct reference){.kind = KIND_TABLE, .path = path});
}

struct object *lookup_column(struct server *server, struct object *table, struct name name)
{
    return lookup_member(server, table, (struct reference){.kind = KIND_COLUMN, .path.name = name});
}

/* An expression may also name the whole row, or a domain's VALUE. */
struct objects lookup_columns(struct server *server, struct object *table,
                              const struct names *names)
{
    struct objects columns = {0};
    for (size_t i = 0; i < names->count; i++) {
        const struct name name = names->items[i];
        const bool is_column =
            name.text != NULL && table->kind != KIND_DOMAIN && strcmp(name.text, "tableoid") != 0 &&
            (strcmp(name.text, table->spelling) != 0 ||
             namespace_find(server, KIND_COLUMN, table, table->stored, NULL) != NULL);
        objects_add(server, &columns, is_column ? lookup_column(server, table, name) : NULL);
    }
    return columns;
}

struct object *lookup_owner_for_new(struct server *server, enum object_kind kind,
                                    struct name schema)
{
    if (!scopes[kinds[kind].scope].by_schema)
        return owner_outside_schemas(server, kind);
    if (schema.text != NULL)
        return resolve_schema(server, schema, false);
    server->statement.has_guessed_schema |= server->session.has_unknown_search_path;
    struct object *schemas[MOST_SCHEMAS];
    if (searched_schemas(server, schemas) > 0)
        return schemas[0];
    error_raise(server, error_undefined(KIND_SCHEMA));
    return server->session.temporary_schema;
}

struct object *lookup_target(struct server *server, struct object *subject,
                             const struct target *target, enum intent intent)
{
    const struct reference reference = {.kind = target->kind,
                                        .path = target->path,
                                        .signature =
                                            lookup_signature(server, &target->signature, NULL).key,
                                        .may_be_missing = target->may_be_missing,
                                        .may_be_builtin = target->may_be_builtin,
                                        .intent = intent};
    if (target->path.name.text == NULL)
        return NULL;
    if (subject == NULL || kinds[target->kind].parent == KIND_NONE)
        return lookup_object(server, reference);
    return lookup_member(server, target->kind == KIND_INDEX ? subject->owner : subject, reference);
}
