/* What is reported: two spellings that reach one object, and a name that misses its object. */
#include "catalog/sql/apply/statements.h"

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
    const struct guard *guard = &server->statement.guard;
    if (finding.doubt == NULL && guard->may_not_run && guard->condition == NULL)
        finding.doubt = "the condition under which it runs";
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

enum difference {
    NO_DIFFERENCE,
    DIFFERENCE_IN_SHAPE, /* which may be only in how they are written */
    SURE_DIFFERENCE
};

static enum difference difference_between(const struct object *one, const struct object *other)
{
    if (one->table != NULL && other->table != NULL &&
        strcmp(one->table->stored, other->table->stored) != 0)
        return SURE_DIFFERENCE;
    const struct definition *first = one->definition;
    const struct definition *second = other->definition;
    if (first == NULL || second == NULL)
        return NO_DIFFERENCE;
    if (!objects_have_same_names(first->columns, second->columns))
        return SURE_DIFFERENCE;
    if (one->kind != KIND_INDEX)
        return NO_DIFFERENCE;
    if (first->form != second->form || first->sort_order != second->sort_order ||
        first->is_unique != second->is_unique)
        return SURE_DIFFERENCE;
    return first->shape != second->shape ? DIFFERENCE_IN_SHAPE : NO_DIFFERENCE;
}

static bool are_defined_otherwise(const struct object *one, const struct object *other)
{
    return difference_between(one, other) != NO_DIFFERENCE;
}

bool objects_are_named_alike(struct server *server, const struct object *one,
                             const struct object *other)
{
    return strcmp(one->spelling, other->spelling) == 0 &&
           !(near_names_looks_cut(server, one->spelling) && are_defined_otherwise(one, other));
}

/* Two whole names that differ. Neither is the stored one, which anyone may write for the other. */
static bool are_cut_alike(const struct object *object, const char *other_spelling)
{
    return !object->is_made_up && strcmp(object->spelling, other_spelling) != 0 &&
           strcmp(object->spelling, object->stored) != 0 &&
           strcmp(other_spelling, object->stored) != 0;
}

bool report_if_cut_alike(struct server *server, const struct object *rival,
                         const struct object *object, const char *doubt)
{
    if (object->is_made_up || !are_cut_alike(rival, object->spelling))
        return false;
    if (note_reported(server, rival, object->spelling))
        add_finding(server,
                    (struct finding){report_name_of(rival), report_name_of(object), object->stored,
                                     .effect = EFFECT_POSSIBLE, .doubt = doubt});
    return true;
}

void report_rivals(struct server *server, const struct object *rival, const struct object *object,
                   enum effect effect)
{
    if (rival->is_assumed || object->is_assumed) {
        report_if_cut_alike(server, rival, object, NULL);
        return;
    }
    const bool is_made_up = rival->is_made_up || object->is_made_up;
    const bool is_same = is_made_up ? is_same_made_up_object(rival, object)
                                    : objects_are_named_alike(server, rival, object);
    if (is_same && effect != EFFECT_ERROR)
        return;
    note_reported(server, rival, object->spelling);
    const bool is_defined_otherwise =
        !is_same && !is_made_up && strcmp(rival->spelling, object->spelling) == 0;
    const char *doubt = doubt_why_gone(server, rival, object);
    const bool may_be_harmless = is_defined_otherwise && effect != EFFECT_ERROR &&
                                 difference_between(rival, object) == DIFFERENCE_IN_SHAPE;
    if (doubt == NULL && may_be_harmless)
        doubt = "definitions that may differ only in how they are written";
    add_finding(server,
                (struct finding){report_name_of(rival), report_name_of(object), object->stored,
                                 effect, .doubt = doubt, .is_duplicate = is_same && !is_made_up,
                                 .is_same_object = is_same && is_made_up,
                                 .is_defined_otherwise = is_defined_otherwise});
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
    if (object->is_assumed && !are_cut_alike(object, name.text))
        return;
    if (object->is_assumed)
        effect = EFFECT_POSSIBLE;
    if (note_reported(server, object, name.text) || effect == EFFECT_DROPS)
        add_finding(server, (struct finding){report_name_of(object),
                                             reference_to(server, object, name), object->stored,
                                             effect, .doubt = doubt_since_made(server, object)});
}

void report_reference(struct server *server, struct object *object, struct name name)
{
    near_names_restore_spelling(server, object, name.text);
    report_other_spelling(server, object, name, EFFECT_WRONG_OBJECT);
}

void report_miss(struct server *server, const struct object *meant, struct name name,
                 enum effect effect, const char *doubt)
{
    report_followed(server, name.text);
    if (doubt == NULL)
        doubt = doubt_since_made(server, meant);
    if (note_reported(server, meant, name.text))
        add_finding(server,
                    (struct finding){report_name_of(meant), reference_to(server, meant, name),
                                     meant->stored, effect, .is_miss = true, .doubt = doubt});
}

void report_if_made_again(struct server *server, const struct object *object)
{
    if (object->is_made_up || object->is_assumed || object->is_scratch)
        return;
    const struct object *meant = near_names_find_cut_rival(server, object);
    if (meant != NULL && meant->kind == object->kind && !are_defined_otherwise(meant, object))
        report_miss(server, meant, (struct name){object->spelling, object->place.line},
                    EFFECT_SECOND_OBJECT, NULL);
}
