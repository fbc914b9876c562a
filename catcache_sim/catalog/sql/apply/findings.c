/* What is reported: two spellings that reach one object, and a name that misses its object. */
#include "catalog/sql/apply/names.h"

struct named_object report_name_of(const struct object *object)
{
    if (object->partner != NULL && kinds[object->partner->kind].backed_by != KIND_NONE)
        object = object->partner;
    struct named_object named = {.kind = object->kind,
                                 .name = object->is_made_up ? object->stored : object->spelling,
                                 .arguments = object->arguments,
                                 .place = object->place,
                                 .is_made_up = object->is_made_up};
    const struct object *owner = object->table != NULL ? object->table : object->owner;
    if (kinds[object->kind].scope == SCOPE_KIND_IN_METHOD)
        named.parent = object->signature;
    if (owner != NULL && owner->kind != KIND_SCHEMA && owner->kind != KIND_NONE) {
        named.parent = owner->spelling;
        named.arguments = owner->arguments;
        owner = owner->owner;
    }
    if (owner != NULL && owner->kind == KIND_SCHEMA)
        named.schema = owner->spelling;
    return named;
}

void report_declaration(struct server *server, const struct object *object)
{
    if (server->reporter.followed == NULL || server->reporter.is_quiet || object->is_scratch)
        return;
    struct run_report *report = &server->reporter.report;
    REGION_APPEND(&report->memory, report->declarations, report->declaration_count,
                  report_name_of(object));
}

static void add_finding(struct server *server, struct finding finding)
{
    if (server->reporter.is_quiet)
        return;
    struct run_report *report = &server->reporter.report;
    REGION_APPEND(&report->memory, report->findings, report->finding_count, finding);
}

/* Returns whether this is the first time. */
static bool note_reported(struct server *server, const struct object *object, const char *spelling)
{
    const struct name_key key = {spelling, .owner = object};
    bool *was_reported =
        name_map_at(&server->reporter.reported, &server->memory, key, sizeof *was_reported);
    const bool is_first = !*was_reported;
    *was_reported = true;
    return is_first;
}

/* A made-up name can be written out, under IF NOT EXISTS or a guard, for the very same thing. */
static bool is_same_made_up_object(const struct object *rival, const struct object *object)
{
    if (object->is_made_up || strcmp(rival->stored, object->spelling) != 0 ||
        rival->kind != object->kind)
        return false;
    return rival->table == object->table && rival->owner == object->owner &&
           rival->kind != KIND_TYPE;
}

void report_rivals(struct server *server, const struct object *rival, const struct object *object,
                   enum effect effect)
{
    const bool is_made_up = rival->is_made_up || object->is_made_up;
    const bool is_same = is_made_up ? is_same_made_up_object(rival, object)
                                    : strcmp(rival->spelling, object->spelling) == 0;
    if (is_same && effect != EFFECT_ERROR)
        return;
    note_reported(server, rival, object->spelling);
    add_finding(server,
                (struct finding){report_name_of(rival), report_name_of(object), object->stored,
                                 effect, .doubt = doubt_since_made(server, rival),
                                 .is_duplicate = is_same && !is_made_up,
                                 .is_same_object = is_same && is_made_up});
}

static struct named_object reference_to(const struct server *server, const struct object *object,
                                        struct name name)
{
    struct named_object named = report_name_of(object);
    named.name = name.text;
    named.place = (struct place){server->statement.place.file, name.line};
    named.is_made_up = false;
    return named;
}

void report_other_spelling(struct server *server, struct object *object, struct name name,
                           enum effect effect)
{
    if (strcmp(object->spelling, name.text) == 0)
        return;
    if (object->is_made_up &&
        (strcmp(object->stored, name.text) == 0 ||
         (object->usual_name != NULL && strcmp(object->usual_name, name.text) == 0)))
        return;
    /* The stored name is how tools and people repair things, unless it is another object's own. */
    if (strcmp(object->stored, name.text) == 0 && object->kind != KIND_SAVEPOINT &&
        !near_names_is_spelling(server, name.text))
        return;
    /* A catalog that came from a server has lost the spelling, and the first to be seen is it. */
    if (object->original != NULL && strcmp(object->spelling, object->stored) == 0) {
        object->spelling = name.text;
        return;
    }
    if (note_reported(server, object, name.text) || effect == EFFECT_DROPS)
        add_finding(server, (struct finding){report_name_of(object),
                                             reference_to(server, object, name), object->stored,
                                             effect, .doubt = doubt_since_made(server, object)});
}

void report_miss(struct server *server, const struct object *meant, struct name name,
                 enum effect effect)
{
    if (note_reported(server, meant, name.text))
        add_finding(server,
                    (struct finding){report_name_of(meant), reference_to(server, meant, name),
                                     meant->stored, effect, .is_miss = true});
}
