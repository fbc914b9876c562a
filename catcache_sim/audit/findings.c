#include "audit/findings.h"

#include "layout/namedatalen.h"

#include <stdlib.h>

/* The catalog in one encoding. */
struct subject {
    const struct measured_names *names;
    const struct filters *filters;
    const uint8_t *filter_results;   /* at the size in hand */
    const struct history_runs *runs; /* NULL without SQL */
};

static struct subject subject_at(const struct subject *subject, uint32_t namedatalen)
{
    struct subject sized = *subject;
    if (subject->filters->accepted != NULL)
        sized.filter_results =
            filters_apply(subject->filters, subject->names->catalog, namedatalen);
    return sized;
}

static bool is_reported(const struct subject *subject, uint32_t id)
{
    return measured_is_counted(subject->names, id) &&
           filter_result_of(subject->filter_results, id) == REPORTED;
}

/* Sets the number of objects, and the smallest size that cuts none. */
static void count_objects(struct encoding_findings *found, const struct subject *subject)
{
    const struct measured_names *names = subject->names;
    found->size_without_cut = SMALLEST_NAMEDATALEN;
    for (uint32_t id = 0; id < names->catalog->count; id++) {
        const struct catalog_object *object = measured_object(names, id);
        if (filter_result_of(subject->filter_results, id) == FILTERED_OUT || object->is_made_up)
            continue;
        const uint32_t length = names->lengths[id];
        if (length != UNSTORABLE && length >= found->size_without_cut)
            found->size_without_cut = length + 1;
        found->objects += measured_is_counted(names, id) && !object->is_implied;
    }
}

/* A name that a filter hides is shown all the same if it is in a collision that is reported. */
static void find_cut_and_refused(struct size_findings *at, const struct subject *subject)
{
    const struct measured_names *names = subject->names;
    bool *collides = allocate_zeroed(names->catalog->count, sizeof *collides);
    for (size_t i = 0; i < at->collisions.members.count; i++)
        collides[at->collisions.members.items[i]] = true;

    for (uint32_t id = 0; id < names->catalog->count; id++) {
        const bool is_refused = measured_is_refused(names, id, at->namedatalen);
        const bool fits = names->lengths[id] < at->namedatalen;
        if (!measured_is_counted(names, id) || (fits && !is_refused))
            continue;
        const enum filter_result result = filter_result_of(subject->filter_results, id);
        at->uncounted +=
            result == FILTERED_OUT ? collides[id] : measured_object(names, id)->is_implied;
        if (result != REPORTED && !collides[id]) {
            at->accepted += result == ACCEPTED;
        } else if (is_refused) {
            ids_add(&at->refused, id);
        } else {
            at->cut++;
            if (!collides[id])
                ids_add(&at->cut_without_collision, id);
        }
    }
    free(collides);
}

/* The names that fit, but would not with so many more bytes. */
static struct ids names_without_headroom(const struct subject *subject, uint32_t namedatalen,
                                         uint32_t headroom)
{
    const struct measured_names *names = subject->names;
    struct ids ids = {0};
    for (uint32_t id = 0; id < names->catalog->count && headroom > 0; id++) {
        const uint32_t length = names->lengths[id];
        if (length < namedatalen && length + headroom >= namedatalen && is_reported(subject, id) &&
            !is_reference(measured_object(names, id)))
            ids_add(&ids, id);
    }
    return ids;
}

static bool looks_cut(const struct measured_names *names, uint32_t id, uint32_t namedatalen)
{
    const uint32_t length = names->lengths[id];
    if (length >= namedatalen || kind_of(measured_object(names, id))->refuses_long_names)
        return false;
    const size_t unused = namedatalen - 1 - length;
    return unused < LONGEST_CHARACTER &&
           unused <= encoding_most_slack(names->encoding, measured_name(names, id));
}

static struct ids names_that_look_cut(const struct subject *subject, uint32_t namedatalen)
{
    const struct subject sized = subject_at(subject, namedatalen);
    struct ids ids = {0};
    for (uint32_t id = 0; id < subject->names->catalog->count; id++)
        if (is_reported(&sized, id) && looks_cut(subject->names, id, namedatalen))
            ids_add(&ids, id);
    return ids;
}

/* One name that is too long shows that no server has cut them. People write migrations whole. */
static bool may_have_been_cut(const struct audit_findings *findings, uint32_t size_without_cut)
{
    const bool is_brief_on_migrations = findings->order != NULL && findings->plan.is_brief;
    return findings->is_live ||
           (size_without_cut <= findings->source_namedatalen && !is_brief_on_migrations);
}

/* From `clear_from` up, the listed objects have no collision, which spares a search. */
static struct size_findings find_at_size(const struct subject *whole, const struct audit_plan *plan,
                                         size_t index, uint32_t clear_from)
{
    struct size_findings at = {.namedatalen = plan->sizes[index]};
    const struct subject sized = subject_at(whole, at.namedatalen);
    const struct subject *subject = &sized;
    if (at.namedatalen < clear_from)
        at.collisions = conflicts_find_collisions(subject->names, at.namedatalen);
    if (subject->runs != NULL) {
        conflicts_append(&at.collisions, &subject->runs->by_size[index].collisions);
        at.failures = subject->runs->by_size[index].failures;
    }
    filters_keep_conflicts(subject->filters, subject->names->catalog, &at.collisions,
                           at.namedatalen);
    find_cut_and_refused(&at, subject);
    at.without_headroom = names_without_headroom(subject, at.namedatalen, plan->gates.headroom);
    return at;
}

static void find_in_encoding(struct encoding_findings *found, const struct subject *subject,
                             const struct audit_plan *plan)
{
    count_objects(found, subject);
    found->duplicates = conflicts_find_duplicates(subject->names);
    found->size_without_collision =
        conflicts_size_without_collision(subject->names, subject->filter_results);
    found->sizes = allocate_for_good(plan->size_count, sizeof *found->sizes);
    for (size_t i = 0; i < plan->size_count; i++)
        found->sizes[i] = find_at_size(subject, plan, i, found->size_without_collision);
    if (subject->runs != NULL) {
        const struct history_findings *at_main_size = &subject->runs->by_size[plan->main_size];
        conflicts_append(&found->duplicates, &at_main_size->duplicates);
        found->works_at_default_size = subject->runs->works_at_default_size &&
                                       found->size_without_collision <= DEFAULT_NAMEDATALEN;
        found->unsure = at_main_size->unsure;
        if (subject->runs->size_without_collision > found->size_without_collision)
            found->size_without_collision = subject->runs->size_without_collision;
    }
    filters_keep_conflicts(subject->filters, subject->names->catalog, &found->duplicates, ANY_SIZE);
}

/* Such SQL would pass for clean, as it has no name that could be too long. */
static bool was_nothing_understood(const struct history *history, const struct dataset *catalog,
                                   size_t unread)
{
    if (history->statements_followed > 0)
        return false;
    for (uint32_t id = 0; id < catalog->count; id++) {
        const struct catalog_object *object = &catalog_objects(catalog)[id];
        if (object->is_from_sql && !is_reference(object))
            return false;
    }
    return unread > 0 || history->statements_read + history->unread_parts == 0;
}

static void describe_input(struct audit_findings *findings, const struct catalog_input *input)
{
    findings->input_name = input->name;
    findings->readings = input->readings;
    findings->reading_count = input->count;
    findings->is_live = input->database.encoding != NULL;
    findings->source_namedatalen = catalog_server_size(input);
    findings->has_sql = input->history != NULL;
    if (findings->has_sql) {
        findings->order = input->history->order;
        findings->skipped = input->history->skipped;
    }
}

const struct audit_findings *findings_gather(const struct audit_plan *plan,
                                             const struct catalog_input *input,
                                             const struct history_audit *sql,
                                             const struct filters *filters)
{
    const struct dataset *catalog = audited_catalog(input, sql);
    struct audit_findings *findings = allocate_for_good(1, sizeof *findings);
    findings->plan = *plan;
    findings->has_accepted = filters->accepted != NULL;
    describe_input(findings, input);
    findings->unread = filters_keep_unread(filters, input->history);
    findings->understood_nothing =
        findings->has_sql &&
        was_nothing_understood(input->history, catalog, findings->unread.count);

    const uint8_t *filter_results = filters_apply(filters, catalog, ANY_SIZE);
    findings->encodings = allocate_for_good(plan->encoding_count, sizeof *findings->encodings);
    for (size_t i = 0; i < plan->encoding_count; i++) {
        struct encoding_findings *found = &findings->encodings[i];
        found->names = measure_names(catalog, plan->encodings[i]);
        const struct subject subject = {&found->names, filters, filter_results,
                                        sql != NULL ? &sql->by_encoding[i] : NULL};
        find_in_encoding(found, &subject, plan);
        if (may_have_been_cut(findings, found->size_without_cut))
            found->look_cut = names_that_look_cut(&subject, findings->source_namedatalen);
    }
    return findings;
}
