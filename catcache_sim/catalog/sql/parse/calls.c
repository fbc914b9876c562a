/* Calls and casts. Some take a name in a string, and some functions make or change objects. */
#include "catalog/sql/parse/translations.h"

static const char *literal_argument(json_t *call, size_t index)
{
    return tree_string(json_array_get(field(call, "args"), index));
}

/* NULL if the text is no name, as when it is an oid. */
static struct target *add_relation_in(const struct translator *translator, struct actions *uses,
                                      const char *text)
{
    if (text == NULL || text[strspn(text, "0123456789-")] == '\0')
        return NULL;
    const struct names parts = tree_names_in_string(translator, text, '.');
    if (parts.count == 0)
        return NULL;
    struct path path = bare(parts.items[parts.count - 1]);
    if (parts.count > 1)
        path.schema = parts.items[parts.count - 2];
    return translator_add_use(translator, uses, KIND_TABLE, path);
}

void translate_cast(const struct translator *translator, struct actions *uses, json_t *cast)
{
    json_t *names = field(field(cast, "typeName"), "names");
    const char *type = tree_string(json_array_get(names, json_array_size(names) - 1));
    if (type != NULL && strcmp(type, "regclass") == 0 &&
        field(field(cast, "typeName"), "arrayBounds") == NULL)
        add_relation_in(translator, uses, tree_string(field(cast, "arg")));
}

static void add_search_path(const struct translator *translator, json_t *call)
{
    if (literal_argument(call, 1) == NULL) {
        translator_add_unread(translator,
                              "it sets the search path to something that is worked out as it runs");
        return;
    }
    struct set_search_path *set =
        &add_to_statement(translator, ACTION_SET_SEARCH_PATH)->set_search_path;
    json_t *is_local = field(json_array_get(field(call, "args"), 2), "A_Const");
    set->schemas = tree_names_in_string(translator, literal_argument(call, 1), ',');
    set->is_local = flag(field(is_local, "boolval"), "boolval");
}

static void add_builtin_effect(const struct translator *translator, const char *name, json_t *call)
{
    const char *first = literal_argument(call, 0);
    if (first == NULL)
        return;
    if (is_named(name, "set_config") && strcasecmp(first, "search_path") == 0)
        add_search_path(translator, call);
    else if (is_named(name,
                      "pg_create_physical_replication_slot pg_create_logical_replication_slot"))
        translator_add_create(translator, KIND_REPLICATION_SLOT,
                              bare(tree_name_of_text(translator, first)));
    else if (is_named(name, "pg_drop_replication_slot"))
        translator_add_drop(translator, translator->statements,
                            (struct target){KIND_REPLICATION_SLOT,
                                            .path = bare(tree_name_of_text(translator, first))});
}

static void check_effect(const struct translator *translator, struct path path)
{
    struct known_functions *functions = &translator->context->functions;
    const bool is_for_effect = translator->execution == RUN_FOR_EFFECT;
    if (is_for_effect)
        functions_learn_builtin(functions);
    const enum function_effect effect = functions_effect_of(functions, path.name.text);
    const char *name = path.schema.text != NULL ? history_text(translator->history, "%s.%s",
                                                               path.schema.text, path.name.text)
                                                : path.name.text;
    if (effect == FUNCTION_MAY_CHANGE_NAMES)
        translator_add_unread(
            translator,
            history_text(translator->history,
                         "it calls %.160s, which runs statements that can make or change names",
                         name));
    else if (effect == FUNCTION_UNKNOWN && is_for_effect)
        translator_add_unread(
            translator,
            history_text(translator->history,
                         "it calls %.160s, which is not defined here and may make or change names",
                         name));
}

static void add_relation_argument(const struct translator *translator, struct actions *uses,
                                  const char *function, json_t *call)
{
    const bool only_asks = is_named(function, "to_regclass");
    if (!only_asks && !is_named(function, "nextval currval setval pg_get_serial_sequence"))
        return;
    struct target *relation = add_relation_in(translator, uses, literal_argument(call, 0));
    if (relation != NULL && only_asks) {
        relation->may_be_builtin = true;
        relation->may_be_missing = true;
    }
}

void translate_call(const struct translator *translator, struct actions *uses, json_t *call)
{
    const struct path path = tree_path(translator, field(call, "funcname"), 0);
    const char *name = path.name.text;
    if (name == NULL)
        return;
    const bool follows_effects =
        translator->execution == RUN || translator->execution == RUN_FOR_EFFECT;
    add_relation_argument(translator, uses, name, call);
    if (follows_effects)
        add_builtin_effect(translator, name, call);
    if (path.schema.text != NULL && strcmp(path.schema.text, "pg_catalog") == 0)
        return;
    translator_add_use(translator, uses, KIND_FUNCTION, path)->may_be_builtin = true;
    if (follows_effects)
        check_effect(translator, path);
    doubt_call(translator, name);
}
