#include "catalog/sql/parse/history.h"

#include "support/text_hash.h"

const char *history_keep_text(struct history *history, const char *text)
{
    return region_text(&history->memory, text, strlen(text));
}

const char *history_text(struct history *history, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = region_format(&history->memory, format, arguments);
    va_end(arguments);
    return text;
}

void history_add_name(struct history *history, struct names *names, struct name name)
{
    REGION_APPEND(&history->memory, names->items, names->count, name);
}

struct action *history_add_action(struct history *history, struct actions *actions,
                                  enum action_type type)
{
    struct action *action = region_allocate(&history->memory, sizeof *action);
    action->type = type;
    if (actions->last != NULL)
        actions->last->next = action;
    else
        actions->first = action;
    actions->last = action;
    return action;
}

void history_add_statement(struct history *history, struct statement statement)
{
    if (statement.actions.first != NULL)
        REGION_APPEND(&history->memory, history->statements, history->count, statement);
}

void history_add_remark(struct history *history, struct remarks *remarks, struct place place,
                        const char *text)
{
    REGION_APPEND(&history->memory, remarks->items, remarks->count,
                  (struct remark){place, history_keep_text(history, text),
                                  .fingerprint = history->fingerprint});
}

struct identifier *history_add_identifier(struct history *history, struct place place,
                                          enum object_kind kind, const char *name)
{
    const uint32_t hash = text_hash(name, strlen(name), kind);
    EACH_ID (id, &history->identifiers_by_text, hash)
        if (history->identifiers[id].kind == kind &&
            strcmp(history->identifiers[id].text, name) == 0)
            return &history->identifiers[id];
    id_table_add(&history->identifiers_by_text, hash, (uint32_t)history->identifier_count);
    REGION_APPEND(&history->memory, history->identifiers, history->identifier_count,
                  (struct identifier){place, history_keep_text(history, name), .kind = kind});
    return &history->identifiers[history->identifier_count - 1];
}

void history_add_doubt(struct history *history, struct actions *actions, const char *reason)
{
    history_add_action(history, actions, ACTION_DOUBT)->doubt = reason;
}

void history_add_unread(struct history *history, struct actions *actions, struct place place,
                        const char *reason)
{
    history_add_doubt(history, actions, "a statement that was not understood");
    history_add_action(history, actions, ACTION_LOSE_SEARCH_PATH);
    history->unread_parts++;
    /* Each line is listed once, though its file may be a part of several histories. */
    const struct remarks *unread = &history->unread;
    const uint32_t hash = text_hash(place.file, strlen(place.file), place.line);
    EACH_ID (id, &history->unread_by_place, hash)
        if (unread->items[id].place.line == place.line &&
            strcmp(unread->items[id].place.file, place.file) == 0)
            return;
    id_table_add(&history->unread_by_place, hash, (uint32_t)unread->count);
    history_add_remark(history, &history->unread, place, reason);
}
