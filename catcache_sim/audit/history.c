#include "audit/history.h"

#include "audit/mentions.h"
#include "audit/possible.h"
#include "catalog/sql/apply/apply.h"
#include "layout/namedatalen.h"
#include "support/system/text.h"

#define COLLIDES UINT32_MAX

/* What the runs in one encoding share. */
struct study {
    const struct history_request *request;
    struct encoding *encoding;
    struct mentions *mentions;

    struct identifier *identifiers; /* the catalog's long names, and then the history's */
    size_t identifier_count;
    struct string_pool followed; /* the long spellings that the model met */

    /* A run in which no name is cut stands for all sizes past the longest name. */
    size_t longest_name;
    struct history_findings uncut;
    struct number_map failures; /* by size, of those that were run: how many, or COLLIDES */
};

static struct run_request request_at(struct study *study, uint32_t namedatalen)
{
    return (struct run_request){.catalog = study->request->catalog,
                                .history = study->request->history,
                                .namedatalen = namedatalen,
                                .encoding = study->encoding,
                                .followed =
                                    namedatalen == UNLIMITED_NAMEDATALEN ? &study->followed : NULL};
}

/* All that is seen at one size. */
struct trial {
    struct server *model;
    struct server *other; /* with the other search paths; or NULL if there are none */
    struct run_report possible;
};

static struct trial try_size(struct study *study, uint32_t namedatalen, bool stops_at_collision)
{
    struct run_request request = request_at(study, namedatalen);
    request.stops_at_collision = stops_at_collision;
    struct trial trial = {.model = server_run(&request)};
    const struct run_report *report = server_report(trial.model);
    if (stops_at_collision && report->has_collision)
        return trial;
    if (report->has_other_search_path) {
        request.followed = NULL;
        request.takes_other_search_paths = true;
        trial.other = server_run(&request);
    }
    trial.possible =
        possible_collisions(&(struct possible_request){.identifiers = study->identifiers,
                                                       .count = study->identifier_count,
                                                       .followed = &study->followed,
                                                       .model = trial.model,
                                                       .other = trial.other,
                                                       .encoding = study->encoding,
                                                       .limit = namedatalen - 1});
    return trial;
}

static void trial_free(struct trial *trial)
{
    region_free(&trial->possible.memory);
    if (trial->other != NULL)
        server_free(trial->other);
    server_free(trial->model);
}

/* A server's text goes with the server. */
static const char *lasting(const char *words)
{
    return words != NULL ? as_utf8(text_of("%s", words)) : NULL;
}

static void add_remarks(struct remarks *remarks, const struct remarks *more)
{
    for (size_t i = 0; i < more->count; i++) {
        struct remark remark = more->items[i];
        remark.text = lasting(remark.text);
        remark.doubt = lasting(remark.doubt);
        APPEND(remarks->items, remarks->count, remark);
    }
}

static enum on_conflict clause_behind(const struct finding *finding)
{
    if (finding->effect == EFFECT_SKIP && !finding->is_miss)
        return IF_NOT_EXISTS;
    return finding->effect == EFFECT_REPLACEMENT ? OR_REPLACE : RAISE_ERROR;
}

static void add_conflict(struct study *study, struct conflicts *conflicts,
                         const struct finding *finding)
{
    struct consequence *consequence = allocate_for_good(1, sizeof *consequence);
    *consequence = (struct consequence){
        .stored = lasting(finding->stored),
        .doubt = lasting(finding->doubt),
        .effect = finding->effect,
        .is_miss = finding->is_miss,
        .is_defined_otherwise = finding->is_defined_otherwise,
        .is_made_up = {finding->earlier.is_made_up, finding->later.is_made_up}};
    APPEND(conflicts->items, conflicts->count,
           (struct conflict){.consequence = consequence,
                             .first = (uint32_t)conflicts->members.count,
                             .count = 2,
                             .scope = kinds[finding->later.kind].scope,
                             .on_conflict = clause_behind(finding)});
    ids_add(&conflicts->members, mentions_add(study->mentions, &finding->earlier, true));
    ids_add(&conflicts->members, mentions_add(study->mentions, &finding->later, true));
}

static void add_report(struct study *study, struct history_findings *findings,
                       const struct run_report *report)
{
    add_remarks(&findings->failures, &report->failures);
    add_remarks(&findings->unsure, &report->unsure);
    for (size_t i = 0; i < report->finding_count; i++) {
        const struct finding *finding = &report->findings[i];
        add_conflict(study, finding->is_duplicate ? &findings->duplicates : &findings->collisions,
                     finding);
    }
}

/* These two are for a file that is a part of several histories, as an extension's script is. */

static void drop_repeated_conflicts(struct conflicts *conflicts)
{
    struct number_map earlier_of = {0}; /* by the later member, counted from 1 */
    size_t kept = 0;
    for (size_t i = 0; i < conflicts->count; i++) {
        const uint32_t *members = conflict_members(conflicts, i);
        uint32_t *earlier = number_map_at(&earlier_of, members[1]);
        if (*earlier != members[0] + 1)
            conflicts->items[kept++] = conflicts->items[i];
        *earlier = members[0] + 1;
    }
    conflicts->count = kept;
    number_map_free(&earlier_of);
}

static void drop_repeated_remarks(struct remarks *remarks)
{
    struct string_pool told;
    string_pool_init(&told);
    size_t kept = 0;
    for (size_t i = 0; i < remarks->count; i++) {
        const struct remark remark = remarks->items[i];
        const char *line = text_of("%s:%u: %s", remark.place.file, remark.place.line, remark.text);
        if (!has_string(&told, line))
            remarks->items[kept++] = remark;
        string_intern(&told, line, strlen(line));
    }
    remarks->count = kept;
    string_pool_free(&told);
}

static struct history_findings findings_of(struct study *study, const struct trial *trial)
{
    struct history_findings findings = {0};
    add_report(study, &findings, server_report(trial->model));
    add_report(study, &findings, &trial->possible);
    drop_repeated_conflicts(&findings.collisions);
    drop_repeated_conflicts(&findings.duplicates);
    drop_repeated_remarks(&findings.unsure);
    return findings;
}

static void add_identifier(struct study *study, struct identifier identifier)
{
    APPEND(study->identifiers, study->identifier_count, identifier);
    const size_t length = encoded_length(study->encoding, identifier.text);
    const size_t longest = length + (identifier.suffix != NO_SUFFIX ? USUAL_SUFFIX + 1 : 0);
    if (length != UNSTORABLE && longest > study->longest_name)
        study->longest_name = longest;
}

/* A catalog's name that is no longer than a server's may have been cut already. */
static void gather_identifiers(struct study *study)
{
    const struct dataset *catalog = study->request->catalog;
    for (size_t id = 0; id < catalog->count; id++) {
        const struct catalog_object *object = &catalog_objects(catalog)[id];
        const char *name = dataset_string(catalog, object->name);
        const struct place place = {dataset_string(catalog, object->file), object->line};
        if (strlen(name) >= DEFAULT_NAMEDATALEN)
            add_identifier(study, (struct identifier){place, name, .kind = KIND_IDENTIFIER,
                                                      .is_in_what_runs = true});
    }
    const struct history *history = study->request->history;
    for (size_t i = 0; i < history->identifier_count; i++)
        add_identifier(study, history->identifiers[i]);
}

static void run_uncut(struct study *study)
{
    struct trial trial = try_size(study, UNLIMITED_NAMEDATALEN, false);
    const struct run_report *report = server_report(trial.model);
    if (report->longest_name > study->longest_name)
        study->longest_name = report->longest_name;
    for (size_t i = 0; i < report->declaration_count; i++)
        mentions_add(study->mentions, &report->declarations[i], false);
    study->uncut = findings_of(study, &trial);
    trial_free(&trial);
}

static bool is_like_uncut(const struct study *study, uint32_t namedatalen)
{
    return namedatalen > study->longest_name;
}

/* A duplicate that only some sizes have follows from a collision, which is reported. */
static void keep_duplicates_of_any_size(const struct study *study, struct conflicts *duplicates)
{
    struct number_map uncut = {0};
    for (size_t i = 0; i < study->uncut.duplicates.count; i++)
        *number_map_at(&uncut, conflict_members(&study->uncut.duplicates, i)[1]) = 1;
    size_t kept = 0;
    for (size_t i = 0; i < duplicates->count; i++)
        if (number_map_get(&uncut, conflict_members(duplicates, i)[1]) != 0)
            duplicates->items[kept++] = duplicates->items[i];
    duplicates->count = kept;
    number_map_free(&uncut);
}

static void note_failures(struct study *study, const struct trial *trial, uint32_t namedatalen)
{
    const struct run_report *model = server_report(trial->model);
    const bool collides = model->has_collision || trial->possible.finding_count > 0;
    *number_map_at(&study->failures, namedatalen) =
        collides ? COLLIDES : (uint32_t)model->failures.count;
}

static struct history_findings findings_at(struct study *study, uint32_t namedatalen)
{
    if (is_like_uncut(study, namedatalen))
        return study->uncut;
    struct trial trial = try_size(study, namedatalen, false);
    struct history_findings findings = findings_of(study, &trial);
    note_failures(study, &trial, namedatalen);
    trial_free(&trial);
    keep_duplicates_of_any_size(study, &findings.duplicates);
    return findings;
}

static uint32_t failures_at(struct study *study, uint32_t namedatalen)
{
    if (is_like_uncut(study, namedatalen))
        return study->uncut.collisions.count > 0 ? COLLIDES : (uint32_t)study->uncut.failures.count;
    if (number_map_find(&study->failures, namedatalen) == NULL) {
        struct trial trial = try_size(study, namedatalen, true);
        note_failures(study, &trial, namedatalen);
        trial_free(&trial);
    }
    return number_map_get(&study->failures, namedatalen);
}

/* A size is no advice either if more statements fail there than on a stock server. */
static bool works_at(struct study *study, uint32_t namedatalen)
{
    const uint32_t failures = failures_at(study, namedatalen);
    return failures != COLLIDES && failures <= failures_at(study, DEFAULT_NAMEDATALEN);
}

/* `most` is known to work. */
static uint32_t bisect(struct study *study, uint32_t least, uint32_t most)
{
    while (least < most) {
        const uint32_t middle = least + (most - least) / 2;
        if (works_at(study, middle))
            most = middle;
        else
            least = middle + 1;
    }
    return least;
}

/* SQL may count on a cut, so a larger size need not work too. The search ends at one that does. */
static uint32_t least_size_without_collision(struct study *study)
{
    const struct history_request *request = study->request;
    const uint32_t uncut = study->longest_name < LARGEST_NAMEDATALEN
                               ? (uint32_t)study->longest_name + 1
                               : LARGEST_NAMEDATALEN;
    const uint32_t ends[] = {SMALLEST_FOR_INITDB, DEFAULT_NAMEDATALEN,
                             request->sizes[request->main_size], uncut};
    uint32_t least = SMALLEST_FOR_INITDB;
    for (size_t i = 0; i < LENGTH_OF(ends); i++) {
        if (ends[i] < least)
            continue;
        if (works_at(study, ends[i]))
            return bisect(study, least, ends[i]);
        least = ends[i] + 1;
    }
    return LARGEST_NAMEDATALEN + 1;
}

static void mark_members(struct mentions *mentions, const struct conflicts *conflicts)
{
    for (size_t i = 0; i < conflicts->members.count; i++)
        mentions_object(mentions, conflicts->members.items[i])->is_in_conflict = true;
}

/* Those that name nothing that was made can still be cut. */
static void mention_identifiers(struct study *study)
{
    const struct history *history = study->request->history;
    for (size_t i = 0; i < history->identifier_count; i++) {
        const struct identifier *identifier = &history->identifiers[i];
        const struct named_object named = {
            .kind = identifier->kind, .name = identifier->text, .place = identifier->place};
        if (identifier->is_written || identifier->kind != KIND_IDENTIFIER)
            mentions_add(study->mentions, &named, true);
    }
}

static void keep_only_what_remains(struct study *study, uint32_t namedatalen)
{
    struct mentions *mentions = study->mentions;
    const struct run_request request = request_at(study, namedatalen);
    struct server *server = server_run(&request);
    for (size_t id = study->request->catalog->count; id < mentions->catalog.count; id++)
        mentions_object(mentions, id)->is_implied = true;
    const struct renamable_objects remaining = server_renamable_objects(server);
    for (size_t i = 0; i < remaining.count; i++) {
        const uint32_t id = mentions_add(mentions, &remaining.items[i].named, false);
        mentions_object(mentions, id)->is_implied = false;
        mentions_object(mentions, id)->may_be_missing = remaining.items[i].may_be_missing;
    }
    server_free(server);
}

static struct history_runs run_sizes(struct study *study)
{
    const struct history_request *request = study->request;
    struct history_runs runs = {.by_size =
                                    allocate_for_good(request->size_count, sizeof *runs.by_size)};
    for (size_t i = 0; i < request->size_count; i++) {
        runs.by_size[i] = findings_at(study, request->sizes[i]);
        if (request->judges_main_size_only && i != request->main_size)
            continue;
        mark_members(study->mentions, &runs.by_size[i].collisions);
        mark_members(study->mentions, &runs.by_size[i].duplicates);
    }
    const uint32_t size = request->sizes[request->main_size];
    if (request->seeks_size_without_collision) {
        runs.size_without_collision = least_size_without_collision(study);
        runs.works_at_default_size = works_at(study, DEFAULT_NAMEDATALEN);
    }
    mention_identifiers(study);
    if (request->keeps_only_what_remains) /* names for a smaller size are given in a stock server */
        keep_only_what_remains(study, size > DEFAULT_NAMEDATALEN ? size : DEFAULT_NAMEDATALEN);
    return runs;
}

const struct history_audit *audit_history(const struct history_request *request)
{
    struct history_audit *audit = allocate_for_good(1, sizeof *audit);
    audit->by_encoding = allocate_for_good(request->encoding_count, sizeof *audit->by_encoding);
    struct mentions mentions = mentions_begin(request->catalog);
    for (size_t i = 0; i < request->encoding_count; i++) {
        struct study *study = allocate_for_good(1, sizeof *study); /* as its findings must last */
        *study = (struct study){request, request->encodings[i], .mentions = &mentions};
        string_pool_init(&study->followed);
        gather_identifiers(study);
        run_uncut(study);
        audit->by_encoding[i] = run_sizes(study);
        free(study->identifiers);
        string_pool_free(&study->followed);
        number_map_free(&study->failures);
    }
    audit->catalog = mentions_finish(&mentions);
    return audit;
}
