#include "catalog/objects.h"
#include "catalog/owners.h"
#include "catalog/signature.h"
#include "catalog/sql/apply/names.h"
#include "catalog/sql/apply/statements.h"
#include "support/system/text.h"

/* What an object names must be there before it, and an index before its constraint. */
enum stage {
    STAGE_OUTSIDE_SCHEMAS,
    STAGE_RELATIONS_AND_TYPES,
    STAGE_FUNCTIONS,
    STAGE_MEMBERS,
    STAGE_BACKED_CONSTRAINTS,
    STAGE_COUNT
};

static enum stage stage_of(const struct kind_info *kind)
{
    if (!scopes[kind->scope].by_schema)
        return STAGE_OUTSIDE_SCHEMAS;
    if (kind->parent == KIND_NONE && kind->scope != SCOPE_PARAMETERS)
        return scopes[kind->scope].by_arguments ? STAGE_FUNCTIONS : STAGE_RELATIONS_AND_TYPES;
    return kind->backed_by == KIND_NONE ? STAGE_MEMBERS : STAGE_BACKED_CONSTRAINTS;
}

/* The key that a statement with these arguments would give. */
static const char *signature_from(struct server *server, const char *arguments)
{
    struct signature signature = {.has_arguments = true};
    char *room = region_allocate(&server->memory, argument_room(arguments));
    for (struct argument_type type; signature_next_type(&arguments, room, &type);) {
        struct type_name argument = {.is_array = type.is_array};
        argument.path.name.text = server_text(server, "%s", type.name);
        if (type.schema != NULL)
            argument.path.schema.text = server_text(server, "%s", type.schema);
        REGION_APPEND(&server->memory, signature.arguments, signature.count, argument);
    }
    return resolve_signature(server, &signature, NULL).key;
}

static void pair_with_backer(struct server *server, struct object *constraint)
{
    const enum object_kind kind = kinds[constraint->kind].backed_by;
    struct object *backer = new_clone(
        server, constraint, kind == KIND_INDEX ? constraint->owner->owner : constraint->owner);
    backer->kind = kind;
    backer->table = kind == KIND_INDEX ? constraint->owner : NULL;
    backer = enter(server, backer, RAISE_ERROR);
    if (backer->kind == kind && backer->partner == NULL) {
        backer->partner = constraint;
        constraint->partner = backer;
    }
}

/* Returns what then has its name, or NULL if the name is refused. */
static struct object *load_object(struct server *server, const struct dataset *catalog,
                                  const struct catalog_object *listed)
{
    const struct kind_info *kind = kind_of(listed);
    const struct name schema = {
        listed->schema != 0 ? dataset_string(catalog, listed->schema) : "public", listed->line};
    const struct name parent = {dataset_string(catalog, listed->parent), listed->line};
    const char *arguments = dataset_string(catalog, listed->arguments);
    const char *signature =
        scopes[kind->scope].by_arguments ? signature_from(server, arguments) : NULL;
    server->place = (struct place){dataset_string(catalog, listed->file), listed->line};

    struct object *owner = owner_for_new(server, listed->kind, schema);
    struct object *table = NULL;
    if (kind->scope == SCOPE_PARAMETERS)
        table = resolve_member(
            server, owner,
            (struct reference){.kind = KIND_FUNCTION, .path.name = parent, .signature = signature});
    else if (kind->parent != KIND_NONE)
        table = find_stored(server, KIND_TYPE, owner, stored_name(server, parent.text), NULL);
    if (kind->parent != KIND_NONE && table == NULL)
        table = resolve_member(server, owner,
                               (struct reference){.kind = kind->parent, .path.name = parent});
    if (table != NULL && table->is_assumed && *parent.text != '\0') {
        table->is_assumed = false;
        table->has_unknown_columns = true;
        table->original = listed;
    }

    struct object *object = new_object(
        server, listed->kind, table != NULL && listed->kind != KIND_INDEX ? table : owner,
        (struct name){dataset_string(catalog, listed->name), listed->line});
    object->table = listed->kind == KIND_INDEX ? table : NULL;
    object->original = listed;
    object->signature = kind->scope == SCOPE_KIND_IN_METHOD ? parent.text
                        : kind->scope == SCOPE_PARAMETERS   ? NULL
                                                            : signature;
    object->arguments = signature != NULL ? arguments : NULL;
    server->error = NULL;
    declare_object(server, object);
    if (server->error != NULL && listed->line > 0)
        return NULL;
    struct object *entered = enter(server, object, RAISE_ERROR);
    if (entered == object && kind->backed_by != KIND_NONE)
        pair_with_backer(server, object);
    return entered;
}

/* A catalog need not list what a table inherits, though its names are in the way there too. */
static void link_to_ancestors(struct server *server, const struct dataset *catalog,
                              struct object *const *loaded)
{
    const size_t listed = server->all.count;
    struct owners owners = owners_index(catalog);
    for (size_t id = 0; id < catalog->count; id++) {
        const uint32_t ancestor = owners_find_inherited(&owners, &catalog_objects(catalog)[id]);
        if (ancestor == NO_ID || loaded[id] == NULL || loaded[ancestor] == NULL)
            continue;
        const bool is_partition = loaded[ancestor]->kind == KIND_PARTITIONED_TABLE;
        if (inherit(server, loaded[ancestor], loaded[id],
                    is_partition ? PARTITION_OF : INHERITS_FROM) &&
            is_partition)
            clone_triggers(server, loaded[ancestor], loaded[id]);
    }
    owners_free(&owners);
    for (size_t i = listed; i < server->all.count; i++)
        server->all.items[i]->is_unlisted = true;
}

void load_catalog(struct server *server, const struct dataset *catalog)
{
    start_session(server, (struct name){0});
    server->is_quiet = true;
    server->skips_journal = true;
    struct object **loaded = allocate_zeroed(catalog->count, sizeof *loaded);
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        for (size_t id = 0; id < catalog->count; id++)
            if (stage_of(kind_of(&catalog_objects(catalog)[id])) == stage)
                loaded[id] = load_object(server, catalog, &catalog_objects(catalog)[id]);
    link_to_ancestors(server, catalog, loaded);
    free(loaded);
    server->skips_journal = false;
    server->is_quiet = false;
}

/* Not-null constraints have names only from PostgreSQL 18 on. */
static bool is_stored(const struct object *object)
{
    const struct object *owner = object->table != NULL ? object->table : object->owner;
    if (!object->is_alive || object->is_assumed || object->is_array || object->is_scratch ||
        object->is_unlisted || owner == NULL || kinds[object->kind].scope == SCOPE_SESSION)
        return false;
    if (object->kind == KIND_NOT_NULL && object->original == NULL)
        return false;
    return owner->kind == KIND_SCHEMA || owner->kind == KIND_NONE ||
           (owner->is_alive && !owner->is_assumed);
}

/* SQL_ASCII may have cut it inside a character. */
static const char *name_of(const struct object *object)
{
    return object != NULL && object->kind != KIND_NONE ? as_utf8(object->stored) : NULL;
}

static const char *ancestor_of(const struct object *table)
{
    const struct edge *edge =
        table->dependencies[table->dependencies[PARTITION_OF] != NULL ? PARTITION_OF
                                                                      : INHERITS_FROM];
    if (kinds[table->kind].base != KIND_TABLE || edge == NULL || edge->is_cut)
        return NULL;
    const struct object *ancestor = edge->referenced;
    return ancestor->owner == table->owner
               ? name_of(ancestor)
               : text("%s.%s", name_of(ancestor->owner), name_of(ancestor));
}

struct dataset stored_catalog(const struct server *server, const struct dataset *loaded)
{
    struct dataset catalog;
    catalog_init(&catalog);
    EACH_OBJECT (object, server->all) {
        if (!is_stored(object))
            continue;
        const struct object *parent = object->table != NULL ? object->table : object->owner;
        const bool is_member = parent->kind != KIND_SCHEMA && parent->kind != KIND_NONE;
        struct new_object stored = {.kind = object->kind,
                                    .schema = name_of(is_member ? parent->owner : parent),
                                    .parent = is_member ? name_of(parent)
                                              : kinds[object->kind].scope == SCOPE_KIND_IN_METHOD
                                                  ? object->signature
                                                  : NULL,
                                    .name = name_of(object),
                                    .arguments = is_member ? parent->arguments : object->arguments,
                                    .inherits = ancestor_of(object),
                                    .file = catalog_file(&catalog, object->place.file),
                                    .line = object->place.line};
        if (object->original != NULL && object->original->kind == object->kind) {
            stored.details = object->original->details;
            stored.extension = dataset_string(loaded, object->original->extension);
        } else if (object->kind == KIND_INDEX && object->definition != NULL) {
            stored.details.columns = (uint16_t)object->definition->columns.count;
        }
        catalog_add(&catalog, &stored);
    }
    return catalog;
}
