/* Adds the actions that many types of statement have in common. */
#include "catalog/sql/parse/tree.h"

struct target *translator_add_use(const struct translator *translator, struct actions *uses,
                                  enum object_kind kind, struct path path)
{
    struct target *target = &history_add_action(translator->history, uses, ACTION_USE)->use;
    *target = (struct target){kind, .path = path};
    return target;
}

struct alter *translator_add_alter(const struct translator *translator, enum object_kind kind,
                                   struct path path)
{
    struct alter *alter = &add_to_statement(translator, ACTION_ALTER)->alter;
    alter->target = (struct target){kind, .path = path};
    return alter;
}

struct create_object *translator_add_create(const struct translator *translator,
                                            enum object_kind kind, struct path path)
{
    struct create_object *create =
        &add_to_statement(translator, ACTION_CREATE_OBJECT)->create_object;
    *create = (struct create_object){kind, .path = path};
    if (kinds[kind].base == KIND_TYPE || kind == KIND_EXTENSION)
        translator->context->may_have_own_types = true;
    return create;
}

struct drop *translator_add_drop(const struct translator *translator, struct actions *actions,
                                 struct target target)
{
    struct drop *drop = &history_add_action(translator->history, actions, ACTION_DROP)->drop;
    REGION_APPEND(&translator->history->memory, drop->targets, drop->count, target);
    return drop;
}

void translator_add_unread(const struct translator *translator, const char *reason)
{
    history_add_unread(translator->history, translator->statements, translator->place, reason);
}
