/*
 * The model will never be complete, so it keeps track of where it may be wrong. One spelling that
 * is made twice is a duplicate only if nothing could have freed it in between.
 */
#include "catalog/sql/apply/names.h"

#define SEARCH_PATH_DOUBT "a search path that is not followed"

void doubt_raise(struct server *server, const char *reason)
{
    server->doubts.last = server->statement.number;
    server->doubts.reason = server_text(server, "%s (%s:%u)", reason, server->statement.place.file,
                                        server->statement.place.line);
}

void doubt_search_path(struct server *server)
{
    doubt_raise(server, SEARCH_PATH_DOUBT);
    server->doubts.has_unsure_search_path = true;
    server->reporter.report.has_other_search_path = true;
}

void doubt_note_schema(const struct server *server, struct object *object, struct name schema)
{
    object->is_qualified = schema.text != NULL;
    object->has_unsure_schema = !object->is_qualified && server->doubts.has_unsure_search_path &&
                                server->session.search_path_set_in <= server->doubts.last;
}

/* NULL unless it is in a schema, or is a member of what is. */
static const struct object *schema_around(const struct object *object)
{
    const struct object *owner = object->owner;
    if (owner != NULL && owner->kind != KIND_SCHEMA)
        owner = owner->owner;
    return owner != NULL && owner->kind == KIND_SCHEMA ? owner : NULL;
}

/* Members meet only if their tables have one name too. */
static struct name_key key_in_any_schema(const struct object *object)
{
    const bool is_member = object->owner->kind != KIND_SCHEMA;
    return (struct name_key){object->stored, .index = namespace_index(object->kind),
                             .signature = is_member ? object->owner->stored : object->signature};
}

static bool is_cut_in_schema(const struct object *object)
{
    return !object->is_made_up && !object->is_scratch && schema_around(object) != NULL &&
           strcmp(object->spelling, object->stored) != 0;
}

static void report_in_other_schemas(struct server *server, const struct object *object)
{
    size_t tried = 0;
    for (const struct namesake *link =
             namesakes_of(&server->doubts.cut_names, key_in_any_schema(object));
         link != NULL && tried++ < MOST_NAMESAKES_TRIED; link = link->earlier) {
        const struct object *rival = link->object;
        const bool may_meet = rival->has_guessed_schema || server->statement.has_guessed_schema;
        if (may_meet && rival->is_alive && schema_around(rival) != schema_around(object) &&
            strcmp(rival->stored, object->stored) == 0 &&
            report_if_cut_alike(server, rival, object, SEARCH_PATH_DOUBT))
            return;
    }
}

void doubt_other_schemas(struct server *server, struct object *object)
{
    if (!is_cut_in_schema(object))
        return;
    object->has_guessed_schema |= server->statement.has_guessed_schema;
    report_in_other_schemas(server, object);
    namesakes_add(server, &server->doubts.cut_names, key_in_any_schema(object), object);
}

void doubt_missing_in_schema(struct server *server, enum object_kind kind, struct object *owner,
                             struct name name)
{
    const struct object sought = {.kind = kind,
                                  .owner = owner,
                                  .place = {server->statement.place.file, name.line},
                                  .spelling = name.text,
                                  .stored = server_stored_name(server, name.text)};
    if (is_cut_in_schema(&sought))
        report_in_other_schemas(server, &sought);
}

/* The last statement that did not find a name. */
struct miss {
    uint32_t number;
    struct place place;
};

void doubt_note_miss(struct server *server, const char *stored)
{
    struct miss *miss = name_map_at(&server->doubts.misses, &server->memory,
                                    (struct name_key){.name = stored}, sizeof *miss);
    *miss = (struct miss){server->statement.number, server->statement.place};
}

bool doubt_covers(const struct server *server, const struct object *object)
{
    return object->is_assumed ||
           (server->doubts.last_unseen > 0 && object->created_in <= server->doubts.last_unseen);
}

bool doubt_guard_ignores(const struct server *server, const struct object *object)
{
    const struct guard *guard = &server->statement.guard;
    const char *condition = guard->condition != NULL ? guard->condition : "";
    return guard->may_not_run && strcasestr(condition, object->stored) == NULL;
}

/* Whether the statement runs only if the one that made the object did. */
static bool shares_guard(const struct server *server, const struct object *object)
{
    const char *terms = server->statement.guard.terms;
    return terms != NULL && object->terms != NULL && starts_with(terms, object->terms);
}

void doubt_freed_name(struct server *server, struct name_entry *entry, const struct object *object)
{
    if (!object->is_made_up && doubt_guard_ignores(server, object)) {
        struct object *holder = object_clone(server, object, object->owner);
        holder->dependents[MEMBER_OF] = object->dependents[MEMBER_OF];
        CHANGE(server, entry->possible_holder, holder);
    } else if (entry->possible_holder != NULL) {
        CHANGE(server, entry->possible_holder, NULL);
    }
}

/* Those that were there when the other table was last seen, which was in that statement. */
static void doubt_members_of(struct server *server, const struct object *table,
                             const struct object *other, uint32_t last_seen)
{
    for (const struct edge *edge = other->dependents[MEMBER_OF]; edge != NULL;
         edge = edge->next_dependent) {
        const struct object *member = edge->dependent;
        const bool was_there = !edge->is_cut && (member->is_alive || member->freed_in == last_seen);
        if (!was_there || member->is_made_up)
            continue;
        const struct name_key key = {member->stored, table, .index = namespace_index(member->kind)};
        struct name_entry *entry = namespace_entry(server, key);
        CHANGE(server, entry->possible_holder, member);
    }
}

void doubt_early_members(struct server *server, const struct object *table,
                         const struct object *assumed)
{
    doubt_members_of(server, table, assumed, server->statement.number);
}

/* What may still have the name when the present statement runs; or NULL. */
static const struct object *possible_holder_of(const struct server *server,
                                               const struct name_entry *entry)
{
    const bool was_freed_in_same_block =
        server->statement.guard.may_not_run && entry->free_since == server->statement.number;
    if (entry->possible_holder == NULL || was_freed_in_same_block ||
        shares_guard(server, entry->possible_holder))
        return NULL;
    return entry->possible_holder;
}

void doubt_kept_members(struct server *server, const struct name_entry *entry,
                        const struct object *table)
{
    const struct object *holder = possible_holder_of(server, entry);
    if (holder != NULL)
        doubt_members_of(server, table, holder, holder->created_in);
}

void doubt_taken_name(struct server *server, const struct name_entry *entry,
                      const struct object *object)
{
    const struct object *holder = possible_holder_of(server, entry);
    if (holder != NULL && !object->is_made_up && !object->is_assumed)
        report_rivals(server, holder, object, EFFECT_POSSIBLE);
}

/* A DROP or RENAME that missed its name, or that of what it goes with, since it was made; or NULL.
 */
static const char *describe_miss(struct server *server, const struct object *object)
{
    const struct object *const wholes[] = {object, object->table, object->owner,
                                           object->owner->owner};
    for (size_t i = 0; i < LENGTH_OF(wholes); i++) {
        if (wholes[i] == NULL)
            continue;
        const struct miss *miss =
            name_map_find(&server->doubts.misses, (struct name_key){.name = wholes[i]->stored});
        if (miss != NULL && miss->number > object->created_in)
            return server_text(server, "a drop or rename that did not find \"%s\" (%s:%u)",
                               wholes[i]->stored, miss->place.file, miss->place.line);
    }
    return NULL;
}

const char *doubt_since_made(const struct server *server, const struct object *object)
{
    return object->created_in <= server->doubts.last ? server->doubts.reason : NULL;
}

const char *doubt_why_gone(struct server *server, const struct object *rival,
                           const struct object *object)
{
    const bool is_older = rival->created_in < server->statement.number;
    const bool has_doubt_within = server->doubts.last == server->statement.number;
    if (rival->is_scratch || (!is_older && !has_doubt_within))
        return NULL;
    if (doubt_since_made(server, rival) != NULL)
        return doubt_since_made(server, rival);
    if (rival->is_conditional && !shares_guard(server, rival))
        return "the condition under which it was made";
    if (rival->has_unsure_schema != object->has_unsure_schema &&
        (rival->is_qualified || object->is_qualified))
        return SEARCH_PATH_DOUBT;
    if (rival->table != NULL && !rival->table->is_alive)
        return "the doubt about its table";
    const char *miss = describe_miss(server, rival);
    if (miss != NULL)
        return miss;
    if (rival->freed_in > 0 && server->doubts.last_undone >= rival->freed_in)
        return "a statement that was taken to fail, or not to run";
    if (rival->kind == KIND_STATISTICS && server->doubts.last_drop > rival->created_in)
        return "the drop of a column";
    return NULL;
}

static void add_unsure(struct server *server, const struct object *object, const char *cause,
                       const char *words, const char *doubt)
{
    if (server->reporter.is_quiet || object->is_scratch)
        return;
    const struct named_object named = report_name_of(object);
    const char *name = named.name;
    if (kinds[object->kind].base == KIND_FUNCTION && named.schema != NULL)
        name = server_text(server, "%s.%s", named.schema, name);
    const char *sentence =
        server_text(server, "%s \"%s\" %s", kind_name(object->kind), name, words);
    struct run_report *report = &server->reporter.report;
    REGION_APPEND(&report->memory, report->unsure.items, report->unsure.count,
                  (struct remark){object->place, .text = sentence, .doubt = doubt, .cause = cause});
}

void doubt_early_use(struct server *server, const struct object *assumed,
                     const struct object *object)
{
    const bool is_relation = assumed->owner->kind == KIND_SCHEMA && assumed->kind != KIND_TYPE;
    if (is_relation && assumed->created_in < server->statement.number)
        add_unsure(server, object, "an early use",
                   server_text(server,
                               "is used (%s:%u) before it is made here. Is the order right?",
                               assumed->place.file, assumed->place.line),
                   NULL);
}

bool doubt_excuses_duplicate(struct server *server, const struct object *rival,
                             const struct object *object)
{
    const char *reason = doubt_why_gone(server, rival, object);
    if (reason == NULL)
        return false;
    const bool is_told_by_partner = object->partner != NULL && object->kind != KIND_INDEX;
    const struct guard *guard = &server->statement.guard;
    const bool may_be_meant_so = guard->may_not_run && guard->terms == NULL;
    if (!may_be_meant_so && !is_told_by_partner)
        add_unsure(server, object, "a name that is made again",
                   server_text(server, "was made before (%s:%u), but may be gone.",
                               rival->place.file, rival->place.line),
                   reason);
    return true;
}
