/* An audit's verdict, and the sentences that give it. */
#include "audit/report/report.h"

#include "layout/namedatalen.h"

static size_t possible_among(const struct conflicts *collisions)
{
    size_t possible = 0;
    for (size_t i = 0; i < collisions->count; i++)
        possible += collisions->items[i].consequence != NULL &&
                    !consequence_is_sure(collisions->items[i].consequence);
    return possible;
}

/* NULL if nothing breaks at this size. */
static const char *what_breaks(const struct size_findings *at)
{
    struct words faults = {0};
    const size_t possible = possible_among(&at->collisions);
    if (at->collisions.count > possible)
        words_add(&faults, counted_text(at->collisions.count - possible, "collision"));
    if (possible > 0)
        words_add(&faults, counted_text(possible, "possible collision"));
    if (at->refused.count > 0)
        words_add(&faults, counted_text(at->refused.count, "refused name"));
    return faults.count > 0 ? words_join(&faults, " and ") : NULL;
}

static void add_failed_gates(struct words *reasons, const struct audit_findings *findings,
                             const struct size_findings *at)
{
    if (gates_fail_on_cut(&findings->plan.gates) && at->cut > 0)
        words_add(reasons, text_of("%s at %u", counted_text(at->cut, "cut name"), at->namedatalen));
    if (at->without_headroom.count > 0)
        words_add(reasons,
                  text_of("%s without %s to spare at %u",
                          counted_text(at->without_headroom.count, "name"),
                          counted_text(findings->plan.gates.headroom, "byte"), at->namedatalen));
}

/* But for the collisions and refusals at `known`, which may be NULL. */
static struct words reasons_to_fail(const struct audit_findings *findings,
                                    const struct size_findings *known)
{
    struct words reasons = {0};
    const size_t duplicates = findings->encodings[0].duplicates.count;
    if (duplicates > 0)
        words_add(&reasons,
                  text_of("%s used more than once, at any size", counted_text(duplicates, "name")));
    for (const struct encoding_findings *found = findings->encodings;
         found < findings->encodings + findings->plan.encoding_count; found++) {
        const char *encoding = findings->plan.encoding_count > 1
                                   ? text_of(" in %s", encoding_name(found->names.encoding))
                                   : "";
        for (const struct size_findings *at = found->sizes;
             at < found->sizes + findings->plan.size_count; at++) {
            if (findings->plan.judges_main_size_only &&
                at != &found->sizes[findings->plan.main_size])
                continue;
            const char *broken = what_breaks(at);
            if (broken != NULL && at != known)
                words_add(&reasons, text_of("%s at %u%s", broken, at->namedatalen, encoding));
            add_failed_gates(&reasons, findings, at);
        }
    }
    if (findings->plan.gates.fails_on_unread && findings->unread.count > 0)
        words_add(&reasons,
                  text_of("%s not understood", counted_text(findings->unread.count, "statement")));
    return reasons;
}

bool audit_fails(const struct audit_findings *findings)
{
    return reasons_to_fail(findings, NULL).count > 0;
}

static struct words doubts_about(const struct audit_findings *findings)
{
    struct words doubts = {0};
    if (findings->unread.count == 0 && findings->understood_nothing)
        words_add(&doubts, "there is no statement");
    if (findings->unread.count > 0)
        words_add(&doubts,
                  text_of("%s %s not understood", counted_text(findings->unread.count, "statement"),
                          findings->unread.count == 1 ? "was" : "were"));
    if (findings->encodings->unsure.count > 0)
        words_add(&doubts, text_of("the audit is unsure of %s",
                                   counted_text(findings->encodings->unsure.count, "name")));
    size_t ignored = 0;
    for (size_t i = 0; i < findings->reading_count; i++) {
        ignored += findings->readings[i].ignored_columns.count;
        words_add_all(&doubts, &findings->readings[i].doubts);
    }
    if (ignored > 0)
        words_add(&doubts, text_of("%s of the input %s ignored", counted_text(ignored, "column"),
                                   ignored == 1 ? "was" : "were"));
    return doubts;
}

static const char *what_was_found(const struct encoding_findings *found,
                                  const struct size_findings *at, bool has_doubts)
{
    const char *names = counted_text(found->objects + at->uncounted, "name");
    const size_t possible = possible_among(&at->collisions);
    if (at->cut + at->refused.count + at->collisions.count > 0)
        return text_of("of %s, %s cut and %s refused, with %s%s", names, grouped_text(at->cut),
                       grouped_text(at->refused.count),
                       counted_text(at->collisions.count, "collision"),
                       possible > 0 ? text_of(" (%s only possible)", grouped_text(possible)) : "");
    if (at->accepted > 0)
        return text_of("of %s, none is too long beyond the %s accepted", names,
                       grouped_text(at->accepted));
    return has_doubts ? text_of("of the %s read, none is too long", names)
                      : text_of("all %s fit", names);
}

/* No server runs at less. */
static uint32_t buildable(uint32_t size)
{
    return size > SMALLEST_FOR_INITDB ? size : SMALLEST_FOR_INITDB;
}

static const char *sizes_needed(const struct encoding_findings *found,
                                const struct size_findings *at)
{
    const uint32_t without_collision = buildable(found->size_without_collision);
    const uint32_t without_cut = buildable(found->size_without_cut);
    if (at->collisions.count > 0 && at->namedatalen > DEFAULT_NAMEDATALEN &&
        found->works_at_default_size)
        return text_of(
            " There is no collision at %d: the SQL counts on names as that size has them.",
            DEFAULT_NAMEDATALEN);
    if (without_collision > LARGEST_NAMEDATALEN)
        return " The audit found no size without a collision.";
    if (without_cut > LARGEST_NAMEDATALEN)
        return text_of(" The smallest size with no collision is %u, but no size fits every name.",
                       without_collision);
    if (without_collision == SMALLEST_FOR_INITDB && without_cut == SMALLEST_FOR_INITDB)
        return " The names fit any size at which a server can be built.";
    return text_of(" The smallest size with no collision is %u, and with no name too long %u.",
                   without_collision, without_cut);
}

static const char *explain_status(const struct audit_findings *findings,
                                  const struct size_findings *at)
{
    const struct words reasons = reasons_to_fail(findings, at);
    const size_t duplicates = findings->encodings[0].duplicates.count;
    if (what_breaks(at) != NULL)
        return duplicates > 0 ? text_of(", and %s", reasons.items[0]) : "";
    return reasons.count > 0
               ? text_of(", but the exit status is 1 for %s", words_join(&reasons, " and "))
               : "";
}

const char *audit_answer(const struct audit_findings *findings,
                         const struct encoding_findings *found)
{
    const struct size_findings *at = &found->sizes[findings->plan.main_size];
    const bool is_first = found == findings->encodings;
    const struct words doubts = doubts_about(findings);
    const char *doubt = is_first && doubts.count > 0
                            ? text_of("; this is no all-clear, as %s", words_join(&doubts, " and "))
                            : "";
    return text_of(
        "At %u in %s, %s%s%s.%s", at->namedatalen, encoding_name(found->names.encoding),
        what_was_found(found, at, doubts.count > 0), is_first ? explain_status(findings, at) : "",
        doubt,
        findings->has_sql && findings->plan.judges_main_size_only ? "" : sizes_needed(found, at));
}

static bool judges_one_size(const struct audit_plan *plan)
{
    return plan->judges_main_size_only || plan->size_count == 1;
}

/* Of the sizes that decide the exit status, as in "63" or "31, 63 and 127". */
static const char *judged_limits(const struct audit_plan *plan)
{
    if (judges_one_size(plan))
        return text_of("%u", plan->sizes[plan->main_size] - 1);
    struct words limits = {0};
    for (size_t i = 0; i + 1 < plan->size_count; i++)
        words_add(&limits, text_of("%u", plan->sizes[i] - 1));
    return text_of("%s and %u", words_join(&limits, ", "), plan->sizes[plan->size_count - 1] - 1);
}

const char *audit_verdict(const struct audit_findings *findings)
{
    const bool is_one = judges_one_size(&findings->plan);
    const char *limits = judged_limits(&findings->plan);
    struct words reasons = reasons_to_fail(findings, NULL);
    if (reasons.count == 0 && findings->understood_nothing)
        words_add(&reasons, text_of("nothing in %s was understood, so nothing was audited",
                                    findings->input_name));
    if (reasons.count > 0)
        return text_of("Failed: %s. The %s %s bytes.", words_join(&reasons, "; "),
                       is_one ? "limit is" : "limits are", limits);
    const struct words doubts = doubts_about(findings);
    return text_of("Passed: no %scollision at the %s of %s bytes%s.",
                   findings->has_accepted ? "new " : "", is_one ? "limit" : "limits", limits,
                   doubts.count > 0 ? text_of(", but %s", words_join(&doubts, " and ")) : "");
}
