/* What a server holds once a history has run. */
#include "catalog/sql/apply/apply.h"

#include "catalog/sql/apply/names.h"
#include "support/system/text.h"

/* The table of an index, and the owner of anything else. */
static const struct object *whole_of(const struct object *object)
{
    return object->table != NULL ? object->table : object->owner;
}

/* Not-null constraints have names only from PostgreSQL 18 on. */
static bool is_stored(const struct object *object)
{
    const struct object *owner = whole_of(object);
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

static const char *ancestor_of(struct server *server, const struct object *table)
{
    const struct edge *edge = table->dependencies[PARTITION_OF];
    if (edge == NULL)
        edge = table->dependencies[INHERITS_FROM];
    if (kinds[table->kind].base != KIND_TABLE || edge == NULL || edge->is_cut)
        return NULL;
    const struct object *ancestor = edge->referenced;
    return ancestor->owner == table->owner
               ? name_of(ancestor)
               : server_text(server, "%s.%s", name_of(ancestor->owner), name_of(ancestor));
}

static void add_to_catalog(struct server *server, struct dataset *catalog,
                           const struct object *object, const struct dataset *loaded)
{
    struct new_object stored = {.kind = object->kind,
                                .name = name_of(object),
                                .inherits = ancestor_of(server, object),
                                .file = catalog_file(catalog, object->place.file),
                                .line = object->place.line};
    const struct object *whole = whole_of(object);
    if (whole->kind == KIND_SCHEMA || whole->kind == KIND_NONE) {
        stored.schema = name_of(whole);
        stored.arguments = object->arguments;
        if (kinds[object->kind].scope == SCOPE_KIND_IN_METHOD)
            stored.parent = object->signature;
    } else {
        stored.schema = name_of(whole->owner);
        stored.parent = name_of(whole);
        stored.arguments = whole->arguments;
    }
    if (object->original != NULL && object->original->kind == object->kind) {
        stored.details = object->original->details;
        stored.extension = dataset_string(loaded, object->original->extension);
    } else if (object->kind == KIND_INDEX && object->definition != NULL) {
        stored.details.columns = (uint16_t)object->definition->columns.count;
    }
    catalog_add(catalog, &stored);
}

struct dataset server_final_catalog(const struct run_request *request, struct remarks *failures)
{
    struct server *server = server_run(request);
    const struct remarks failed = server_report(server)->failures;
    *failures = (struct remarks){0};
    for (size_t i = 0; i < failed.count; i++)
        APPEND(failures->items, failures->count, failed.items[i]);
    struct dataset catalog;
    catalog_init(&catalog);
    EACH_OBJECT (object, server->catalog.objects)
        if (is_stored(object))
            add_to_catalog(server, &catalog, object, request->catalog);
    server_free(server);
    return catalog;
}

/* A copy of a parent's member is renamed with that. */
static bool can_be_renamed(const struct object *object)
{
    const bool is_copy = object->parents > 0 || (kinds[object->kind].base == KIND_TRIGGER &&
                                                 object->dependencies[PARTITION_OF] != NULL);
    return object->is_alive && !is_copy && !object->is_assumed && !object->is_made_up &&
           !object->is_scratch && object->original == NULL && object->owner != NULL &&
           object->owner->is_alive && kinds[object->kind].scope != SCOPE_SESSION;
}

static bool may_be_missing(const struct server *server, const struct object *object)
{
    const struct object *whole = whole_of(object);
    return object->is_conditional || doubt_since_made(server, object) != NULL ||
           (whole->is_assumed && whole->kind != KIND_SCHEMA);
}

struct renamable_objects server_renamable_objects(struct server *server)
{
    struct renamable_objects found = {0};
    EACH_OBJECT (object, server->catalog.objects)
        if (can_be_renamed(object))
            REGION_APPEND(
                &server->memory, found.items, found.count,
                (struct renamable_object){report_name_of(object), may_be_missing(server, object)});
    return found;
}

bool server_find_meant(struct server *server, const char *name, struct named_object *meant,
                       const char **stored)
{
    const struct object *object = near_names_find_meant(server, KIND_NONE, NULL, name);
    if (object == NULL)
        object = near_names_find_already_cut(server, KIND_NONE, NULL, name);
    if (object == NULL || strcmp(server_stored_name(server, name), object->stored) == 0)
        return false;
    *meant = report_name_of(object);
    *stored = object->stored;
    return true;
}

bool server_has_restored(const struct server *server, const char *name)
{
    return name_map_find(&server->near_names.restored, (struct name_key){.name = name}) != NULL;
}
