/* An audit's verdict, and the sentences that give it. */
#include "audit/report/report.h"

#include "layout/namedatalen.h"

/* NULL if nothing breaks at this size. */
static const char *what_breaks(const struct size_findings *at)
{
    struct words faults = {0};
    if (at->collisions.count > 0)
        words_add(&faults, counted(at->collisions.count, "collision"));
    if (at->refused.count > 0)
        words_add(&faults, counted(at->refused.count, "refused name"));
    return faults.count > 0 ? words_join(&faults, " and ") : NULL;
}

static void add_failed_gates(struct words *reasons, const struct audit_report *report,
                             const struct size_findings *at)
{
    if ((report->fails_on_cut || report->headroom > 0) && at->truncated > 0)
        words_add(reasons, text("%s at %u", counted(at->truncated, "cut name"), at->namedatalen));
    if (at->without_headroom.count > 0)
        words_add(reasons,
                  text("%s without %s to spare at %u", counted(at->without_headroom.count, "name"),
                       counted(report->headroom, "byte"), at->namedatalen));
}

/* But for the collisions and refusals at `known`, which may be NULL. */
static struct words reasons_to_fail(const struct audit_report *report,
                                    const struct size_findings *known)
{
    struct words reasons = {0};
    const size_t duplicates = report->encodings[0].audit.duplicates.count;
    if (duplicates > 0)
        words_add(&reasons,
                  text("%s used more than once, at any size", counted(duplicates, "name")));
    for (const struct audited *audited = report->encodings;
         audited < report->encodings + report->encoding_count; audited++) {
        const char *encoding = report->encoding_count > 1
                                   ? text(" in %s", encoding_name(audited->audit.names.encoding))
                                   : "";
        for (const struct size_findings *at = audited->sizes;
             at < audited->sizes + report->size_count; at++) {
            if (report->judges_one_size && at != &audited->sizes[report->foremost])
                continue;
            if (at != known && what_breaks(at) != NULL)
                words_add(&reasons, text("%s at %u%s", what_breaks(at), at->namedatalen, encoding));
            add_failed_gates(&reasons, report, at);
        }
    }
    if (report->fails_on_unread && unread_count(report) > 0)
        words_add(&reasons, "what was not understood");
    return reasons;
}

bool audit_fails(const struct audit_report *report)
{
    return reasons_to_fail(report, NULL).count > 0;
}

bool understood_nothing(const struct audit_report *report)
{
    const struct history *history = report->history;
    if (history == NULL || history->statements_followed > 0)
        return false;
    for (uint32_t id = 0; id < report->encodings->audit.names.catalog->count; id++) {
        const struct catalog_object *object = measured_object(&report->encodings->audit.names, id);
        if (object->is_from_sql && !is_reference(object))
            return false;
    }
    return history->unread.count > 0 || history->statements_read + history->unread_parts == 0;
}

static struct words doubts_about(const struct audit_report *report)
{
    struct words doubts = {0};
    if (unread_count(report) == 0 && understood_nothing(report))
        words_add(&doubts, "there is no statement");
    if (unread_count(report) > 0)
        words_add(&doubts, text("%s %s not understood", counted(unread_count(report), "statement"),
                                unread_count(report) == 1 ? "was" : "were"));
    if (report->encodings->unsure.count > 0)
        words_add(&doubts, text("the audit is unsure of %s",
                                counted(report->encodings->unsure.count, "name")));
    size_t ignored = 0;
    for (size_t i = 0; i < report->reading_count; i++) {
        ignored += report->readings[i].ignored_columns.count;
        words_add_all(&doubts, &report->readings[i].doubts);
    }
    if (ignored > 0)
        words_add(&doubts, text("%s of the input %s ignored", counted(ignored, "column"),
                                ignored == 1 ? "was" : "were"));
    return doubts;
}

static const char *what_was_found(const struct audit *audit, const struct size_findings *at,
                                  bool has_doubts)
{
    const char *names = counted(audit->objects + at->unlisted, "name");
    if (at->truncated + at->refused.count + at->collisions.count > 0)
        return text("of %s, %s cut and %s refused, with %s", names, grouped(at->truncated),
                    grouped(at->refused.count), counted(at->collisions.count, "collision"));
    if (at->accepted > 0)
        return text("of %s, none is too long beyond the %s accepted", names, grouped(at->accepted));
    return has_doubts ? text("of the %s read, none is too long", names) : text("all %s fit", names);
}

static const char *sizes_needed(const struct audit *audit)
{
    if (audit->size_without_collision <= LARGEST_NAMEDATALEN &&
        audit->size_without_cut <= LARGEST_NAMEDATALEN)
        return text(" The smallest size with no collision is %u, and with no name too long %u.",
                    audit->size_without_collision, audit->size_without_cut);
    if (audit->size_without_collision > LARGEST_NAMEDATALEN)
        return " No size is free of collisions.";
    return text(" The smallest size with no collision is %u, but no size fits every name.",
                audit->size_without_collision);
}

static const char *explain_status(const struct audit_report *report, const struct size_findings *at)
{
    const struct words reasons = reasons_to_fail(report, at);
    const size_t duplicates = report->encodings[0].audit.duplicates.count;
    if (what_breaks(at) != NULL)
        return duplicates > 0 ? text(", and %s", reasons.items[0]) : "";
    return reasons.count > 0
               ? text(", but the exit status is 1 for %s", words_join(&reasons, " and "))
               : "";
}

const char *audit_answer(const struct audit_report *report, const struct audited *audited)
{
    const struct audit *audit = &audited->audit;
    const struct size_findings *at = &audited->sizes[report->foremost];
    const bool is_first = audited == report->encodings;
    const struct words doubts = doubts_about(report);
    const char *doubt = is_first && doubts.count > 0
                            ? text("; this is no all-clear, as %s", words_join(&doubts, " and "))
                            : "";
    return text("At %u in %s, %s%s%s.%s", at->namedatalen, encoding_name(audit->names.encoding),
                what_was_found(audit, at, doubts.count > 0),
                is_first ? explain_status(report, at) : "", doubt,
                report->history != NULL && report->judges_one_size ? "" : sizes_needed(audit));
}
