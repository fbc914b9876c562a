#include "audit/possible.h"

#include "support/number_map.h"

#include <stdarg.h>

enum {
    NONE_YET = 0
};
#define ALREADY_REPORTED NO_ID

struct search {
    const struct possible_request *request;
    struct string_pool stored_names;
    struct number_map
        first_cut; /* by stored name: one of those two, or an identifier's number from 1 */
    struct run_report report;
};

static uint32_t *first_cut_to(struct search *search, const char *stored)
{
    const uint32_t key = string_intern(&search->stored_names, stored, strlen(stored));
    return number_map_at(&search->first_cut, key);
}

static bool was_followed(const struct search *search, const struct identifier *identifier)
{
    return has_string(search->request->followed, identifier->text) ||
           server_has_restored(search->request->model, identifier->text);
}

static bool may_collide(const struct search *search, const struct identifier *cut,
                        const struct identifier *other, bool other_fits)
{
    if (strcmp(cut->text, other->text) == 0)
        return false; /* once from a catalog, and once from SQL */
    if (other->is_made_unseen)
        return true;
    if (other_fits) /* it may well be meant as the stored name of the one that is cut */
        return cut->is_made_unseen && was_followed(search, other);
    return cut->is_made_unseen || cut->is_made_if_run || other->is_made_if_run ||
           !was_followed(search, cut) || !was_followed(search, other) ||
           cut->placeholder != other->placeholder;
}

static struct named_object named(const struct identifier *identifier)
{
    return (struct named_object){
        .kind = KIND_IDENTIFIER, .name = identifier->text, .place = identifier->place};
}

static const char *doubt_if_skipped(const struct identifier *one, const struct identifier *other)
{
    return one->is_in_what_runs && other->is_in_what_runs
               ? NULL
               : "SQL that is turned off or passed over, and may still run";
}

static void add_finding(struct search *search, struct finding finding)
{
    struct run_report *report = &search->report;
    REGION_APPEND(&report->memory, report->findings, report->finding_count, finding);
}

PRINTF_LIKE(3)
static void add_unsure(struct run_report *report, struct place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *words = region_format(&report->memory, format, arguments);
    va_end(arguments);
    REGION_APPEND(&report->memory, report->unsure.items, report->unsure.count,
                  (struct remark){place, .text = words, .cause = format});
}

/* What only looks like the start of a name is none if an object has it for its own. */
static bool loses_suffixes(const struct search *search, const struct identifier *identifier,
                           uint32_t length)
{
    return length >= search->request->limit &&
           (identifier->suffix == MANY_SUFFIXES ||
            (identifier->suffix == LIKELY_SUFFIXES && !was_followed(search, identifier)));
}

static void examine(struct search *search, uint32_t number, uint32_t length)
{
    const struct possible_request *request = search->request;
    const struct identifier *identifier = &request->identifiers[number];
    struct run_report *report = &search->report;
    const bool loses_all = loses_suffixes(search, identifier, length);
    if (identifier->suffix != NO_SUFFIX && !loses_all)
        add_unsure(report, identifier->place,
                   "\"%s\" has %u bytes, and what is added to it as the SQL runs may be cut off.",
                   identifier->text, length);
    const bool fits = length <= request->limit;
    const char *stored = identifier->text;
    if (!fits)
        stored = region_text(&report->memory, stored,
                             encoding_surviving_bytes(request->encoding, stored, request->limit));
    if (loses_all)
        add_finding(search, (struct finding){named(identifier), named(identifier), stored,
                                             .effect = EFFECT_NO_SUFFIX});
    uint32_t *first = first_cut_to(search, stored);
    if (*first == ALREADY_REPORTED)
        return;
    if (*first == NONE_YET) {
        if (!fits)
            *first = number + 1;
        return;
    }
    const struct identifier *cut = &request->identifiers[*first - 1];
    if (may_collide(search, cut, identifier, fits))
        add_finding(search, (struct finding){named(cut), named(identifier), stored,
                                             .effect = EFFECT_POSSIBLE,
                                             .doubt = doubt_if_skipped(cut, identifier)});
}

static void examine_lengths(struct search *search, size_t least, size_t most)
{
    const struct possible_request *request = search->request;
    for (uint32_t i = 0; i < request->count; i++) {
        if (request->identifiers[i].kind != KIND_IDENTIFIER)
            continue;
        const uint32_t length = encoded_length(request->encoding, request->identifiers[i].text);
        if (length != UNSTORABLE && length >= least && length <= most)
            examine(search, i, length);
    }
}

/* As in a function's body, which the model does not run. */
static void find_misses(struct search *search)
{
    const struct possible_request *request = search->request;
    for (size_t i = 0; i < request->count; i++) {
        const struct identifier *identifier = &request->identifiers[i];
        struct finding miss = {.later = named(identifier),
                               .effect = EFFECT_POSSIBLE,
                               .doubt = doubt_if_skipped(identifier, identifier),
                               .is_miss = true};
        if (identifier->kind == KIND_IDENTIFIER && !was_followed(search, identifier) &&
            server_find_meant(request->model, identifier->text, &miss.earlier, &miss.stored) &&
            *first_cut_to(search, miss.stored) != ALREADY_REPORTED)
            add_finding(search, miss);
    }
}

static void note_reported(struct search *search, const struct run_report *report)
{
    for (size_t i = 0; i < report->finding_count; i++)
        if (!report->findings[i].is_duplicate)
            *first_cut_to(search, report->findings[i].stored) = ALREADY_REPORTED;
}

static void add_from_other_search_path(struct search *search, const struct run_report *other)
{
    for (size_t i = 0; i < other->finding_count; i++) {
        struct finding finding = other->findings[i];
        finding.doubt = "a search path that may be in force";
        if (!finding.is_duplicate && *first_cut_to(search, finding.stored) != ALREADY_REPORTED)
            add_finding(search, finding);
    }
    note_reported(search, other);
}

struct run_report possible_collisions(const struct possible_request *request)
{
    struct search search = {.request = request};
    string_pool_init(&search.stored_names);
    note_reported(&search, server_report(request->model));
    if (request->other != NULL)
        add_from_other_search_path(&search, server_report(request->other));
    find_misses(&search);
    /* Those that are cut come first, and then those that fit with little to spare. */
    const size_t limit = request->limit;
    examine_lengths(&search, limit + 1, SIZE_MAX);
    examine_lengths(&search, limit > USUAL_SUFFIX ? limit - USUAL_SUFFIX : 0, limit);
    string_pool_free(&search.stored_names);
    number_map_free(&search.first_cut);
    return search.report;
}
