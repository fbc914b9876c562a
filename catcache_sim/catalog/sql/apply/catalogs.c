/* Gives a server a catalog's objects, before a history begins. */
#include "catalog/objects.h"
#include "catalog/owners.h"
#include "catalog/signature.h"
#include "catalog/sql/apply/names.h"
#include "catalog/sql/apply/statements.h"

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
    return lookup_signature(server, &signature, NULL).key;
}

static void pair_with_backer(struct server *server, struct object *constraint)
{
    const enum object_kind kind = kinds[constraint->kind].backed_by;
    struct object *backer = object_clone(
        server, constraint, kind == KIND_INDEX ? constraint->owner->owner : constraint->owner);
    backer->kind = kind;
    backer->table = kind == KIND_INDEX ? constraint->owner : NULL;
    backer = namespace_enter(server, backer, RAISE_ERROR);
    if (backer->kind == kind && backer->partner == NULL) {
        backer->partner = constraint;
        constraint->partner = backer;
    }
}

/* The table, type or function of which it is a member; or NULL. */
static struct object *find_parent(struct server *server, const struct kind_info *kind,
                                  struct object *schema, struct name name, const char *signature)
{
    if (kind->scope == SCOPE_PARAMETERS)
        return lookup_member(
            server, schema,
            (struct reference){.kind = KIND_FUNCTION, .path.name = name, .signature = signature});
    if (kind->parent == KIND_NONE)
        return NULL;
    struct object *type =
        namespace_find(server, KIND_TYPE, schema, server_stored_name(server, name.text), NULL);
    if (type != NULL)
        return type;
    return lookup_member(server, schema,
                         (struct reference){.kind = kind->parent, .path.name = name});
}

static struct object *object_from(struct server *server, const struct dataset *catalog,
                                  const struct catalog_object *listed)
{
    const struct kind_info *kind = kind_of(listed);
    const struct name schema = {
        listed->schema != 0 ? dataset_string(catalog, listed->schema) : "public", listed->line};
    const struct name parent_name = {dataset_string(catalog, listed->parent), listed->line};
    const struct name name = {dataset_string(catalog, listed->name), listed->line};
    const char *arguments = dataset_string(catalog, listed->arguments);
    const char *signature =
        scopes[kind->scope].by_arguments ? signature_from(server, arguments) : NULL;
    server->statement.place = (struct place){dataset_string(catalog, listed->file), listed->line};

    struct object *owner = lookup_owner_for_new(server, listed->kind, schema);
    struct object *parent = find_parent(server, kind, owner, parent_name, signature);
    if (parent != NULL && parent->is_assumed && *parent_name.text != '\0') {
        /* A parent that is named and not listed is there all the same. */
        parent->is_assumed = false;
        parent->has_unknown_columns = true;
        parent->original = listed;
    }
    const bool is_index = listed->kind == KIND_INDEX;
    struct object *object =
        object_create(server, listed->kind, parent != NULL && !is_index ? parent : owner, name);
    object->original = listed;
    if (is_index)
        object->table = parent;
    if (kind->scope == SCOPE_KIND_IN_METHOD)
        object->signature = parent_name.text;
    else if (kind->scope != SCOPE_PARAMETERS)
        object->signature = signature;
    if (signature != NULL)
        object->arguments = arguments;
    return object;
}

/* Returns what then has its name, or NULL if the name is refused. */
static struct object *load_object(struct server *server, const struct dataset *catalog,
                                  const struct catalog_object *listed)
{
    struct object *object = object_from(server, catalog, listed);
    server->statement.error = NULL;
    object_declare(server, object);
    const bool is_from_live_database = listed->line == 0;
    if (server->statement.error != NULL && !is_from_live_database)
        return NULL;
    struct object *entered = namespace_enter(server, object, RAISE_ERROR);
    if (entered == object && kind_of(listed)->backed_by != KIND_NONE)
        pair_with_backer(server, object);
    return entered;
}

/* A catalog need not list what a table inherits, though its names are in the way there too. */
static void link_to_ancestors(struct server *server, const struct dataset *catalog,
                              struct object *const *loaded)
{
    const size_t listed = server->catalog.objects.count;
    struct owners owners = owners_index(catalog);
    for (size_t id = 0; id < catalog->count; id++) {
        const uint32_t ancestor = owners_find_inherited(&owners, &catalog_objects(catalog)[id]);
        if (ancestor == NO_ID || loaded[id] == NULL || loaded[ancestor] == NULL)
            continue;
        const bool is_partition = loaded[ancestor]->kind == KIND_PARTITIONED_TABLE;
        if (inheritance_link(server, loaded[ancestor], loaded[id],
                             is_partition ? PARTITION_OF : INHERITS_FROM) &&
            is_partition)
            partition_clone_triggers(server, loaded[ancestor], loaded[id]);
    }
    owners_free(&owners);
    for (size_t i = listed; i < server->catalog.objects.count; i++)
        server->catalog.objects.items[i]->is_unlisted = true;
}

void apply_catalog(struct server *server, const struct dataset *catalog)
{
    session_start(server, (struct connect){0});
    server->reporter.is_quiet = true;
    server->journal.is_off = true;
    struct object **loaded = allocate_zeroed(catalog->count, sizeof *loaded);
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        for (size_t id = 0; id < catalog->count; id++)
            if (stage_of(kind_of(&catalog_objects(catalog)[id])) == stage)
                loaded[id] = load_object(server, catalog, &catalog_objects(catalog)[id]);
    link_to_ancestors(server, catalog, loaded);
    free(loaded);
    server->journal.is_off = false;
    server->reporter.is_quiet = false;
}
