#include "catalog/sql/apply/apply.h"

#include "catalog/sql/apply/names.h"
#include "catalog/sql/apply/statements.h"

static void apply_actions(struct server *server, struct actions actions);

static void add_multirange(struct server *server, struct object *range, struct path path)
{
    struct object *multirange;
    if (path.name.text != NULL) {
        multirange = object_create(server, KIND_TYPE,
                                   lookup_owner_for_new(server, KIND_TYPE, path.schema), path.name);
        object_declare(server, multirange);
    } else {
        multirange = object_allocate(server, KIND_TYPE, range->owner);
        make_up_multirange_name(server, multirange, range);
    }
    namespace_enter_partner(server, multirange, range);
}

static void set_signature(struct object *object, struct resolved_signature signature)
{
    object->signature = signature.key;
    object->arguments = signature.arguments;
}

static void create_object(struct server *server, const struct create_object *create)
{
    struct object *owner = lookup_owner_for_new(server, create->kind, create->path.schema);
    struct object *object = object_create(server, create->kind, owner, create->path.name);
    set_signature(object, lookup_signature(server, &create->signature, NULL));
    object->is_assumed = create->is_shell;
    doubt_note_schema(server, object, create->path.schema);
    object_declare(server, object);
    struct object *entered = namespace_enter(server, object, create->on_conflict);
    if (entered != object) {
        if (create->on_conflict != OR_REPLACE)
            return;
        drop_cascading(server, dependents_of(server, entered, MEMBER_OF));
        dependency_remove(server, entered, USES, NULL);
    }
    set_signature(entered, lookup_signature(server, &create->signature, entered));
    if (create->ends_at_commit)
        dependency_add(server, entered, PART_OF, server->transaction.ending);
    if (create->kind == KIND_RANGE)
        add_multirange(server, entered, create->multirange);
    apply_parts_of_new(server, entered, create->parts);
}

static void create_schema(struct server *server, const struct create_schema *create)
{
    struct object *schema =
        object_create(server, KIND_SCHEMA, server->session.database, create->name);
    object_declare(server, schema);
    server->session.new_schema = namespace_enter(server, schema, create->on_conflict);
    apply_actions(server, create->statements);
    server->session.new_schema = NULL;
}

/* An error that nobody sees leaves a conflict as a skip, and makes a duplicate harmless. */
static void soften_findings(struct run_report *report, size_t first, enum effect effect)
{
    size_t kept = first;
    for (size_t i = first; i < report->finding_count; i++) {
        struct finding finding = report->findings[i];
        if (finding.effect == EFFECT_ERROR)
            finding.effect = effect;
        if (!finding.is_duplicate && !finding.is_same_object)
            report->findings[kept++] = finding;
    }
    report->finding_count = kept;
}

static bool catches(const char *condition, const struct condition *error)
{
    const bool names_class_42 = strcmp(condition, "syntax_error_or_access_rule_violation") == 0 ||
                                strcmp(condition, "42000") == 0;
    if (names_class_42)
        return strncmp(error->code, "42", 2) == 0;
    return strcmp(condition, "others") == 0 || strcmp(condition, error->name) == 0 ||
           strcmp(condition, error->code) == 0;
}

static const struct handler *handler_for(const struct code_block *block,
                                         const struct condition *error)
{
    EACH_ACTION (action, block->handlers) {
        const struct handler *handler = &action->handler;
        for (size_t i = 0; i < handler->conditions.count; i++)
            if (catches(handler->conditions.items[i].text, error))
                return handler;
    }
    return NULL;
}

static void apply_block(struct server *server, const struct code_block *block)
{
    const bool had_failed = server->statement.error != NULL;
    const size_t changes = server->journal.count;
    const size_t findings = server->reporter.report.finding_count;
    const bool outer_has_handler = server->statement.has_handler;
    server->statement.has_handler |= block->handlers.first != NULL;
    apply_actions(server, block->statements);
    server->statement.has_handler = outer_has_handler;
    const struct handler *handler = server->statement.error != NULL && !had_failed
                                        ? handler_for(block, server->statement.error)
                                        : NULL;
    if (handler == NULL)
        return;
    journal_roll_back(&server->journal, changes);
    server->doubts.last_undone = server->statement.number;
    soften_findings(&server->reporter.report, findings, EFFECT_CAUGHT);
    server->statement.error = NULL;
    apply_actions(server, handler->statements);
}

/* The first branch that works is taken for the one that runs. The others are tried, and undone. */
static void apply_choice(struct server *server, const struct choice *choice)
{
    const struct condition *error = server->statement.error;
    const size_t findings = server->reporter.report.finding_count;
    const size_t changes = server->journal.count;
    const struct guard outer = server->statement.guard;
    server->statement.guard =
        (struct guard){.may_not_run = true, .condition = outer.may_not_run ? NULL : choice->guard};
    struct journal taken = {0};
    EACH_ACTION (branch, choice->branches) {
        server->statement.error = NULL;
        apply_actions(server, branch->block.statements);
        if (taken.count == 0 && server->statement.error == NULL && server->journal.count > changes)
            taken = journal_undo(&server->journal, changes);
        else if (server->journal.count > changes)
            server->doubts.last_undone = server->statement.number;
        journal_roll_back(&server->journal, changes);
    }
    journal_redo(&server->journal, taken);
    server->statement.guard = outer;
    soften_findings(&server->reporter.report, findings, EFFECT_GUARDED);
    server->statement.error = error;
}

/* A rollback leaves prepared statements as they are. */
static bool is_outside_transactions(const struct action *action)
{
    switch (action->type) {
    case ACTION_CREATE_OBJECT:
        return action->create_object.kind == KIND_PREPARED_STATEMENT;
    case ACTION_USE:
        return action->use.kind == KIND_PREPARED_STATEMENT;
    case ACTION_DROP:
        return action->drop.count > 0 && action->drop.targets[0].kind == KIND_PREPARED_STATEMENT;
    case ACTION_DISCARD:
        return action->discarded == KIND_PREPARED_STATEMENT;
    default:
        return false;
    }
}

static void apply_action(struct server *server, const struct action *action)
{
    switch (action->type) {
    case ACTION_CREATE_OBJECT:
        create_object(server, &action->create_object);
        break;
    case ACTION_CREATE_SCHEMA:
        create_schema(server, &action->create_schema);
        break;
    case ACTION_CREATE_RELATION:
        apply_create_relation(server, &action->create_relation);
        break;
    case ACTION_ALTER:
        apply_alter(server, &action->alter);
        break;
    case ACTION_DROP:
        apply_drop(server, NULL, &action->drop, true);
        break;
    case ACTION_RENAME:
        apply_rename(server, NULL, &action->rename);
        break;
    case ACTION_SET_SCHEMA:
        apply_set_schema(server, &action->set_schema);
        break;
    case ACTION_BLOCK:
        apply_block(server, &action->block);
        break;
    case ACTION_CHOICE:
        apply_choice(server, &action->choice);
        break;
    case ACTION_DOUBT:
        doubt_raise(server, action->doubt);
        server->doubts.last_unseen = server->statement.number;
        server->doubts.has_unsure_search_path = true;
        break;
    default:
        if (!session_apply(server, action))
            apply_use(server, NULL, NULL, action);
        break;
    }
}

static void apply_actions(struct server *server, struct actions actions)
{
    EACH_ACTION (action, actions) {
        server->journal.is_off = is_outside_transactions(action);
        if (!server->journal.is_off ||
            (server->statement.error == NULL && !server->transaction.is_aborted))
            apply_action(server, action);
        server->journal.is_off = false;
    }
}

/* One that has a finding needs no other report. */
static void note_failure(struct server *server, bool has_finding)
{
    struct run_report *report = &server->reporter.report;
    REGION_APPEND(&report->memory, report->failures.items, report->failures.count,
                  (struct remark){server->statement.place, .text = server->statement.error->name,
                                  .is_told_elsewhere = has_finding});
}

static struct guard guard_of(const struct statement *statement)
{
    if (statement->is_conditional)
        return (struct guard){.may_not_run = true};
    return (struct guard){.may_not_run = statement->condition.terms != NULL,
                          .condition = statement->condition.question,
                          .terms = statement->condition.terms};
}

static void apply_statement(struct server *server, const struct statement *statement)
{
    struct run_report *report = &server->reporter.report;
    server->statement.number++;
    server->statement.place = statement->place;
    server->statement.error = NULL;
    server->statement.has_guessed_schema = false;
    server->statement.guard = guard_of(statement);
    /* In an aborted transaction, the server tries nothing but to leave it. */
    const bool is_tried =
        !server->transaction.is_aborted || statement->actions.first->type == ACTION_ROLLBACK_TO;
    const size_t changes = server->journal.count;
    const size_t findings = report->finding_count;
    apply_actions(server, statement->actions);
    for (size_t i = findings; i < report->finding_count; i++)
        report->has_collision |= !report->findings[i].is_duplicate;
    if (server->statement.error != NULL) {
        if (is_tried)
            note_failure(server, report->finding_count > findings);
        journal_roll_back(&server->journal, changes);
        server->doubts.last_undone = server->statement.number;
        server->transaction.is_aborted = server->transaction.is_open;
    }
    if (!server->transaction.is_open && !statement->is_in_migration)
        session_end_transaction(server);
}

static void apply_history(struct server *server, const struct history *history,
                          bool stops_at_collision)
{
    server->most_bytes = server->memory.bytes + ((size_t)1 << 30) + 8192 * history->count;
    session_start(server, (struct connect){0});
    for (size_t i = 0; i < history->count; i++) {
        apply_statement(server, &history->statements[i]);
        if (stops_at_collision && server->reporter.report.has_collision)
            break;
    }
    session_start(server, (struct connect){0});
}

struct server *server_run(const struct run_request *request)
{
    struct server *server = allocate_zeroed(1, sizeof *server);
    server->limit = request->namedatalen - 1;
    server->encoding = request->encoding;
    server->takes_other_search_paths = request->takes_other_search_paths;
    server->reporter.followed = request->followed;
    server->catalog.cluster = object_create_holder(server);
    if (request->catalog != NULL)
        apply_catalog(server, request->catalog);
    if (request->history != NULL)
        apply_history(server, request->history, request->stops_at_collision);
    return server;
}

void server_free(struct server *server)
{
    name_map_free(&server->catalog.names);
    name_map_free(&server->catalog.overloads);
    name_map_free(&server->catalog.constraint_names);
    name_map_free(&server->counters);
    name_map_free(&server->near_names.guesses);
    name_map_free(&server->near_names.prefixes);
    name_map_free(&server->near_names.already_cut);
    name_map_free(&server->near_names.restored);
    name_map_free(&server->near_names.spellings);
    free(server->journal.changes);
    name_map_free(&server->doubts.misses);
    name_map_free(&server->doubts.cut_names);
    name_map_free(&server->reporter.reported);
    region_free(&server->reporter.report.memory);
    region_free(&server->memory);
    free(server);
}

const struct run_report *server_report(const struct server *server)
{
    return &server->reporter.report;
}
