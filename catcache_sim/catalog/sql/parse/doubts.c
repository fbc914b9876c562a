/*
 * A statement that was understood may still change names where the model does not look: through a
 * trigger, in the catalogs themselves, or under a placeholder that stands for any object.
 */
#include "catalog/sql/parse/translations.h"

#include "support/system/text.h"

#define TRIGGER_DOUBT "a trigger that can change names"
#define CATALOG_DOUBT "a change to the catalogs"

static void add_doubt(const struct translator *translator, const char *reason)
{
    history_add_doubt(translator->history, translator->statements, reason);
}

/* Which table has the trigger is not asked, since one trigger may fire another. */
void doubt_row_change(const struct translator *translator)
{
    if (translator->context->functions.trigger_may_change_names)
        add_doubt(translator, TRIGGER_DOUBT);
}

static bool is_system_catalog(struct path table)
{
    if (table.schema.text != NULL)
        return strcmp(table.schema.text, "pg_catalog") == 0;
    return table.name.text != NULL && starts_with(table.name.text, "pg_");
}

void doubt_table_change(const struct translator *translator, struct path table)
{
    if (translator->execution == STORED)
        return;
    if (is_system_catalog(table))
        add_doubt(translator, CATALOG_DOUBT);
    doubt_row_change(translator);
}

void doubt_call(const struct translator *translator, const char *function)
{
    struct known_functions *functions = &translator->context->functions;
    if (translator->execution == STORED || !functions->trigger_may_change_names)
        return;
    functions_learn_builtin(functions);
    if (functions_effect_of(functions, function) != FUNCTION_BUILTIN)
        doubt_row_change(translator);
}

/* It has no actions to go by, so it may change any rows, and the catalogs' if it seems to name one.
 */
void doubt_unparsed(const struct translator *translator, const char *sql)
{
    const bool updates = strcasestr(sql, "update") != NULL || strcasestr(sql, "delete") != NULL;
    if (updates && strcasestr(sql, " pg_") != NULL)
        add_doubt(translator, CATALOG_DOUBT);
    doubt_row_change(translator);
}

/* An index or a trigger is a part of its table too, but leaves the table as it is. */
static bool alters_its_table(const struct action *part)
{
    if (part->type == ACTION_ADD_INDEX)
        return part->add_index.kind != KIND_INDEX;
    return part->type != ACTION_ADD_MEMBER && action_changes_names(part->type);
}

static bool may_alter_an_object(const struct action *action)
{
    if (action->type == ACTION_ALTER)
        EACH_ACTION (part, action->alter.parts)
            if (alters_its_table(part))
                return true;
    return action->type == ACTION_DROP || action->type == ACTION_RENAME ||
           action->type == ACTION_SET_SCHEMA || action->type == ACTION_BLOCK;
}

void doubt_whole_statement(const struct translator *translator, bool placeholder_may_name_object)
{
    bool alters = false;
    EACH_ACTION (action, *translator->statements)
        alters |= may_alter_an_object(action);
    if (alters && placeholder_may_name_object)
        add_doubt(translator, "a placeholder");
    if (translator->context->functions.event_trigger_may_change_names)
        add_doubt(translator, TRIGGER_DOUBT);
}
