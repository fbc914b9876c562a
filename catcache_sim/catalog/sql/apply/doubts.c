/*
 * The model will never be complete, so it keeps track of where it may be wrong. One spelling that
 * is made twice is a duplicate only if nothing could have freed it in between.
 */
#include "catalog/sql/apply/names.h"

void cast_doubt(struct server *server, const char *reason)
{
    server->last_doubt = server->statement;
    server->doubt =
        server_text(server, "%s (%s:%u)", reason, server->place.file, server->place.line);
}

void doubt_search_path(struct server *server)
{
    cast_doubt(server, "a search path that is not followed");
    server->is_path_in_doubt = true;
}

static struct address miss_of(const struct server *server, const char *stored)
{
    return (struct address){FOR_MISS, 0, server->cluster, stored, NULL};
}

void note_miss(struct server *server, const char *stored)
{
    slot_at(server, miss_of(server, stored))->stamp = server->statement;
}

bool is_uncertain(const struct server *server, const struct object *object)
{
    return object->is_assumed ||
           (server->last_unseen > 0 && object->created_in <= server->last_unseen);
}

bool is_under_other_condition(const struct server *server, const struct object *object)
{
    return server->condition != NULL && strcasestr(server->condition, object->stored) == NULL;
}

void leave_ghost(struct server *server, struct slot *slot, const struct object *object)
{
    const bool may_stay = !object->is_made_up && is_under_other_condition(server, object);
    if (may_stay || slot->ghost != NULL)
        CHANGE(server, slot->ghost, may_stay ? new_clone(server, object, object->owner) : NULL);
}

void leave_ghosts_in(struct server *server, const struct object *table,
                     const struct object *assumed)
{
    EACH_OBJECT (member, dependents_of(server, assumed, MEMBER_OF)) {
        struct slot *slot = slot_at(server, (struct address){FOR_NAME, lookup_index(member->kind),
                                                             table, member->stored, NULL});
        if (!member->is_made_up)
            CHANGE(server, slot->ghost, member);
    }
}

void meet_ghost(struct server *server, const struct slot *slot, const struct object *object)
{
    const bool shares_condition = server->condition != NULL && slot->stamp == server->statement;
    if (slot->ghost != NULL && !shares_condition && !object->is_made_up && !object->is_assumed)
        report_rivals(server, slot->ghost, object, EFFECT_POSSIBLE);
}

/* It goes with its table, and that with its schema. */
static bool was_missed(const struct server *server, const struct object *object)
{
    const struct object *const wholes[] = {object, object->table, object->owner,
                                           object->owner->owner};
    for (size_t i = 0; i < LENGTH_OF(wholes); i++) {
        const struct slot *miss =
            wholes[i] != NULL ? find_slot(server, miss_of(server, wholes[i]->stored)) : NULL;
        if (miss != NULL && miss->stamp > object->created_in)
            return true;
    }
    return false;
}

const char *recent_doubt(const struct server *server, const struct object *object)
{
    return object->created_in <= server->last_doubt ? server->doubt : NULL;
}

static const char *why_gone(const struct server *server, const struct object *rival,
                            const struct object *object)
{
    if (recent_doubt(server, rival) != NULL)
        return recent_doubt(server, rival);
    if (rival->is_conditional)
        return "the condition under which it was made";
    if (server->is_path_in_doubt && rival->is_qualified != object->is_qualified)
        return "a search path that is not followed";
    if (rival->table != NULL && !rival->table->is_alive)
        return "the doubt about its table";
    if (was_missed(server, rival))
        return "a statement whose object was not found here";
    if (rival->freed_in > 0 && server->last_undone >= rival->freed_in)
        return "a statement that was taken to fail, or not to run";
    if (rival->kind == KIND_STATISTICS && server->last_drop > rival->created_in)
        return "the drop of a column";
    return NULL;
}

static void add_unsure(struct server *server, const struct object *object, const char *words)
{
    if (server->is_quiet || object->is_scratch)
        return;
    const char *sentence =
        server_text(server, "%s \"%s\" %s", kind_name(object->kind), object->spelling, words);
    REGION_APPEND(&server->memory, server->unsure.items, server->unsure.count,
                  (struct remark){object->place, .text = sentence});
}

bool may_be_gone(struct server *server, const struct object *rival, const struct object *object)
{
    const bool is_older = rival->created_in < server->statement;
    if (rival->is_assumed) {
        const bool is_relation = rival->owner->kind == KIND_SCHEMA && rival->kind != KIND_TYPE;
        if (is_relation && is_older)
            add_unsure(server, object,
                       server_text(server,
                                   "is used (%s:%u) before it is made here. Is the order right?",
                                   rival->place.file, rival->place.line));
        return true;
    }
    const bool has_doubt_within = server->last_doubt == server->statement;
    const char *reason = is_older || has_doubt_within ? why_gone(server, rival, object) : NULL;
    if (reason == NULL)
        return false;
    const bool is_told_by_partner = object->partner != NULL && object->kind != KIND_INDEX;
    if (server->condition == NULL && !is_told_by_partner)
        add_unsure(server, object,
                   server_text(server,
                               "was made before (%s:%u), but may not be there, because of %s.",
                               rival->place.file, rival->place.line, reason));
    return true;
}
