#include "catalog/sql/parse/history.h"

#include "support/text_hash.h"

const char *keep_text(struct history *history, const char *text)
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

void add_name(struct history *history, struct names *names, struct name name)
{
    REGION_APPEND(&history->memory, names->items, names->count, name);
}

struct action *add_action(struct history *history, struct actions *actions, enum action_type type)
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

void add_statement(struct history *history, struct statement statement)
{
    if (statement.actions.first != NULL)
        REGION_APPEND(&history->memory, history->statements, history->count, statement);
}

void add_remark(struct history *history, struct remarks *remarks, struct place place,
                const char *text)
{
    REGION_APPEND(&history->memory, remarks->items, remarks->count,
                  (struct remark){place, keep_text(history, text), history->fingerprint});
}

struct identifier *note_identifier(struct history *history, struct place place,
                                   enum object_kind kind, const char *name)
{
    const uint32_t hash = text_hash(name, strlen(name), kind);
    EACH_ID (id, &history->identifiers_by_text, hash)
        if (history->identifiers[id].kind == kind &&
            strcmp(history->identifiers[id].text, name) == 0)
            return &history->identifiers[id];
    id_table_add(&history->identifiers_by_text, hash, (uint32_t)history->identifier_count);
    REGION_APPEND(&history->memory, history->identifiers, history->identifier_count,
                  (struct identifier){place, keep_text(history, name), .kind = kind});
    return &history->identifiers[history->identifier_count - 1];
}

void note_doubt(struct history *history, struct actions *actions, const char *reason)
{
    add_action(history, actions, ACTION_DOUBT)->doubt = reason;
}

void note_unread(struct history *history, struct actions *actions, struct place place,
                 const char *reason)
{
    note_doubt(history, actions, "a statement that was not understood");
    history->unread_parts++;
    const struct remarks *unread = &history->unread;
    const struct place *last = unread->count > 0 ? &unread->items[unread->count - 1].place : NULL;
    if (last == NULL || last->file != place.file || last->line != place.line)
        add_remark(history, &history->unread, place, reason);
}
