#include "sql/apply/catalogs.h"

#include "catalog/builder.h"
#include "catalog/signature.h"
#include "sql/apply/lookup.h"
#include "sql/apply/session.h"
#include "support/system/text.h"

/* Owners must be there before their members, and an index before its constraint. */
static int stage_of(enum object_kind kind)
{
    if (!scopes[kinds[kind].scope].by_schema)
        return 0;
    if (kinds[kind].parent == KIND_NONE && kinds[kind].scope != SCOPE_PARAMETERS)
        return 1;
    return kinds[kind].backed_by == KIND_NONE ? 2 : 3;
}

/* As set_signature() would write it, for types that are built in. */
static const char *signature_from(struct server *server, const char *arguments)
{
    struct string_pool pool;
    string_pool_init(&pool);
    const uint32_t offset = canonical_signature(&pool, arguments);
    char *signature =
        region_text(&server->memory, string_at(&pool, offset), strlen(string_at(&pool, offset)));
    string_pool_free(&pool);
    char *end = signature;
    for (const char *at = signature; *at != '\0'; at++)
        if (*at != '"')
            *end++ = *at;
    *end = '\0';
    return signature;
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

static void load_object(struct server *server, const struct dataset *catalog,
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

    struct object *owner =
        owner_for_new(server, &(struct action){.kind = listed->kind, .path.schema = schema});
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
    if ((server->error == NULL || listed->line == 0) &&
        enter(server, object, RAISE_ERROR) == object && kind->backed_by != KIND_NONE)
        pair_with_backer(server, object);
}

static void link_to_ancestor(struct server *server, struct object *table, const char *ancestor)
{
    struct object *parent =
        find_stored(server, KIND_TABLE, table->owner, stored_name(server, ancestor), NULL);
    if (parent != NULL && table->dependents[PARTITION_OF] == NULL &&
        table->dependents[INHERITS_FROM] == NULL)
        depend(server, table, parent->kind == KIND_PARTITIONED_TABLE ? PARTITION_OF : INHERITS_FROM,
               parent);
}

void load_catalog(struct server *server, const struct dataset *catalog, size_t count)
{
    start_session(server, (struct name){0});
    server->is_quiet = true;
    server->skips_journal = true;
    for (int stage = 0; stage <= 3; stage++)
        for (size_t id = 0; id < count; id++)
            if (stage_of(catalog_objects(catalog)[id].kind) == stage)
                load_object(server, catalog, &catalog_objects(catalog)[id]);
    EACH_OBJECT (object, server->all)
        if (object->is_alive && object->original != NULL && object->original->inherits != 0)
            link_to_ancestor(server, object, dataset_string(catalog, object->original->inherits));
    server->skips_journal = false;
    server->is_quiet = false;
}

/* Not-null constraints have names only from PostgreSQL 18 on. */
static bool is_stored(const struct object *object)
{
    const struct object *owner = object->table != NULL ? object->table : object->owner;
    if (!object->is_alive || object->is_assumed || object->is_array || object->is_scratch ||
        owner == NULL || kinds[object->kind].scope == SCOPE_SESSION)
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
