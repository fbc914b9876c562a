/* Connections, transactions and savepoints, and what ends with them. */
#include "catalog/sql/apply/statements.h"

#include "catalog/sql/apply/names.h"

struct savepoint {
    struct object *named;
    struct savepoint *earlier;
    size_t change_count;
};

void session_end_transaction(struct server *server)
{
    if (server->transaction.ending != NULL &&
        server->transaction.ending->dependents[PART_OF] != NULL) {
        drop_cascading(server, dependents_of(server, server->transaction.ending, PART_OF));
        server->transaction.ending->dependents[PART_OF] = NULL;
    }
    server->session.has_local_search_path = false;
    server->transaction.is_open = false;
    server->transaction.is_aborted = false;
    server->transaction.savepoint = NULL;
    server->journal.count = 0;
}

static void finish_transaction(struct server *server, bool commits)
{
    if (server->transaction.is_open && (!commits || server->transaction.is_aborted))
        journal_roll_back(&server->journal, server->transaction.start);
    session_end_transaction(server);
}

static struct object *database_named(struct server *server, struct name name)
{
    struct object *database =
        name.text != NULL
            ? lookup_object(server, (struct reference){.kind = KIND_DATABASE, .path.name = name})
            : NULL;
    if (database == NULL)
        return server->catalog.first_database;
    if (database->schema_holder == NULL) {
        CHANGE(server, database->schema_holder, object_create_holder(server));
        dependency_add(server, database->schema_holder, MEMBER_OF, database);
    }
    return database->schema_holder;
}

/* Whether new objects go elsewhere than they do by default. */
static bool leads_elsewhere(struct names path)
{
    const char *first = path.count > 0 ? path.items[0].text : "";
    return *first != '\0' && strcmp(first, "public") != 0 && strcmp(first, "$user") != 0;
}

static struct names first_search_path(struct server *server, struct connect connect)
{
    static struct name usual[] = {{"$user", 0}, {"public", 0}};
    const struct session *last = &server->session;
    const bool may_carry_over = connect.may_be_same_session && leads_elsewhere(last->search_path);
    if (may_carry_over)
        doubt_search_path(server);
    if (may_carry_over && server->takes_other_search_paths)
        return last->search_path;
    if (last->default_search_path != NULL)
        return *last->default_search_path;
    return (struct names){usual, LENGTH_OF(usual)};
}

void session_start(struct server *server, struct connect connect)
{
    if (server->session.owner != NULL) {
        finish_transaction(server, true);
        drop_cascading(server, dependents_of(server, server->session.temporary_schema, IN_SCHEMA));
    } else {
        server->catalog.first_database = object_create_holder(server);
    }
    server->session.search_path = first_search_path(server, connect);
    server->session.search_path_set_in = 0;
    if (!connect.may_be_same_session) {
        server->session.role = (struct name){0};
        server->session.has_unknown_search_path = false;
    }
    server->session.database = database_named(server, connect.database);
    server->session.owner = object_create_holder(server);
    server->transaction.ending = object_create_holder(server);
    server->session.temporary_schema =
        object_create(server, KIND_SCHEMA, server->session.owner, (struct name){"pg_temp", 0});
    server->journal.count = 0;
}

/* A savepoint may have the name of an earlier one, and then hides it. */
static void add_savepoint(struct server *server, struct name name)
{
    struct object *named = object_create(server, KIND_SAVEPOINT, server->session.owner, name);
    object_declare(server, named);
    struct savepoint *savepoint = region_allocate(&server->memory, sizeof *savepoint);
    *savepoint = (struct savepoint){named, server->transaction.savepoint, server->journal.count};
    server->transaction.savepoint = savepoint;
}

static void leave_savepoint(struct server *server, const struct action *action)
{
    const char *stored = server_stored_name(server, action->savepoint.text);
    struct savepoint *savepoint = server->transaction.savepoint;
    while (savepoint != NULL && strcmp(savepoint->named->stored, stored) != 0)
        savepoint = savepoint->earlier;
    if (savepoint == NULL) {
        error_raise(server, &error_transaction_state);
        return;
    }
    report_other_spelling(server, savepoint->named, action->savepoint, EFFECT_WRONG_OBJECT);
    if (action->type == ACTION_RELEASE) {
        server->transaction.savepoint = savepoint->earlier;
        return;
    }
    journal_roll_back(&server->journal, savepoint->change_count);
    server->transaction.savepoint = savepoint;
    server->transaction.is_aborted = false;
}

/* No rollback undoes this, as the branch that the model takes back may be the one that runs. */
static void lose_search_path(struct server *server)
{
    server->session.has_unknown_search_path = true;
}

static bool has_placeholder(struct names path)
{
    for (size_t i = 0; i < path.count; i++)
        if (strstr(path.items[i].text, PLACEHOLDER) != NULL)
            return true;
    return false;
}

static void set_search_path(struct server *server, const struct set_search_path *set)
{
    if (server->statement.guard.may_not_run || has_placeholder(set->schemas))
        lose_search_path(server);
    else if (!set->is_local)
        CHANGE(server, server->session.has_unknown_search_path, false);
    CHANGE(server, server->session.has_local_search_path, set->is_local);
    if (!set->is_local && !server->statement.guard.may_not_run)
        CHANGE(server, server->session.search_path_set_in, server->statement.number);
    if (set->is_local)
        CHANGE(server, server->session.local_search_path, set->schemas);
    else
        CHANGE(server, server->session.search_path, set->schemas);
}

/* The default search path starts with the schema that is named for the role, if there is one. */
static void set_role(struct server *server, struct name role)
{
    const bool has_schema =
        role.text != NULL && namespace_find(server, KIND_SCHEMA, server->session.database,
                                            server_stored_name(server, role.text), NULL) != NULL;
    if (has_schema)
        doubt_search_path(server);
    if (server->takes_other_search_paths)
        CHANGE(server, server->session.role, has_schema ? role : (struct name){0});
}

/* Whether it is for the database and the role of the later sessions is not known. */
static void set_default_search_path(struct server *server, const struct names *schemas)
{
    doubt_search_path(server);
    if (server->takes_other_search_paths)
        CHANGE(server, server->session.default_search_path, schemas->count > 0 ? schemas : NULL);
}

/* A catalog's objects stay. Nothing is then known to be missing, as at the start. */
static void start_over(struct server *server)
{
    const struct objects *objects = &server->catalog.objects;
    for (size_t i = objects->count; i > 0; i--) {
        if (objects->items[i - 1]->created_in <= server->catalog.started_in)
            break;
        namespace_remove(server, objects->items[i - 1]);
    }
    server->catalog.started_in = server->statement.number;
    server->doubts.last_unseen = server->statement.number;
}

static void drop_all(struct server *server, enum object_kind kind)
{
    struct objects objects = {0};
    EACH_OBJECT (object, dependents_of(server, server->session.owner, MEMBER_OF))
        if (object->kind == kind)
            objects_add(server, &objects, object);
    drop_cascading(server, objects);
}

bool session_apply(struct server *server, const struct action *action)
{
    switch (action->type) {
    case ACTION_START_OVER:
        start_over(server);
        return true;
    case ACTION_CONNECT:
        session_start(server, action->connect);
        return true;
    case ACTION_BEGIN:
        if (!server->transaction.is_open)
            server->transaction.start = server->journal.count;
        server->transaction.is_open = true;
        return true;
    case ACTION_COMMIT:
    case ACTION_ROLLBACK:
        finish_transaction(server, action->type == ACTION_COMMIT);
        return true;
    case ACTION_SAVEPOINT:
        if (!server->transaction.is_aborted)
            add_savepoint(server, action->savepoint);
        return true;
    case ACTION_RELEASE:
    case ACTION_ROLLBACK_TO:
        if (action->type == ACTION_ROLLBACK_TO || !server->transaction.is_aborted)
            leave_savepoint(server, action);
        return true;
    case ACTION_SET_SEARCH_PATH:
        set_search_path(server, &action->set_search_path);
        return true;
    case ACTION_LOSE_SEARCH_PATH:
        lose_search_path(server);
        return true;
    case ACTION_SET_DEFAULT_SEARCH_PATH:
        set_default_search_path(server, &action->set_search_path.schemas);
        return true;
    case ACTION_SET_ROLE:
        set_role(server, action->role);
        return true;
    case ACTION_DISCARD_TEMPORARY:
        drop_cascading(server, dependents_of(server, server->session.temporary_schema, IN_SCHEMA));
        return true;
    case ACTION_DISCARD:
        drop_all(server, action->discarded);
        return true;
    default:
        return false;
    }
}
