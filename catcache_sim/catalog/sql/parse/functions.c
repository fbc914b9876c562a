#include "catalog/sql/parse/functions.h"

#include "catalog/file/reader.h"
#include "catalog/sql/parse/lexer.h"

#include <pgname/unsized.h>

enum {
    LONGEST_LOOKED_UP = 256
};

static void note_effect(struct known_functions *functions, const char *name,
                        enum function_effect effect)
{
    const uint32_t key = string_intern(&functions->names, name, strlen(name));
    uint32_t *worst = number_map_at(&functions->effects, key);
    if (*worst < effect)
        *worst = effect;
}

enum function_effect functions_effect_of(const struct known_functions *functions, const char *name)
{
    const uint32_t key = string_find(&functions->names, name, strlen(name));
    return (enum function_effect)number_map_get(&functions->effects, key);
}

void functions_learn_builtin(struct known_functions *functions)
{
    if (functions->has_builtin)
        return;
    functions->has_builtin = true;
    struct dataset catalog = builtin_catalog();
    for (size_t i = 0; i < catalog.count; i++) {
        const struct catalog_object *object = &catalog_objects(&catalog)[i];
        if (kind_of(object)->base == KIND_FUNCTION)
            note_effect(functions, dataset_string(&catalog, object->name), FUNCTION_BUILTIN);
    }
    dataset_free(&catalog);
}

static enum function_effect effect_of_token(const struct known_functions *functions,
                                            const char *sql, struct token token)
{
    char name[LONGEST_LOOKED_UP];
    if (pgname_parse_identifier(name, sizeof name, sql + token.start, token.end - token.start,
                                PGNAME_UTF8, NULL) != PGNAME_OK)
        return FUNCTION_UNKNOWN;
    return functions_effect_of(functions, name);
}

bool functions_calls_may_change_names(const struct known_functions *functions, const char *sql)
{
    struct token last = {0};
    for (struct token token = token_after_space(sql, 0); token.type != TOKEN_END;
         token = token_after_space(sql, token.end)) {
        if (is_symbol(sql, token, '(') &&
            effect_of_token(functions, sql, last) == FUNCTION_MAY_CHANGE_NAMES)
            return true;
        last = token;
    }
    return false;
}

bool functions_body_may_change_names(const struct known_functions *functions, const char *body)
{
    for (struct token token = token_after_space(body, 0); token.type != TOKEN_END;
         token = token_after_space(body, token.end))
        if (token_is_among(body, token, "create alter drop execute"))
            return true;
    return strcasestr(body, "search_path") != NULL ||
           functions_calls_may_change_names(functions, body);
}

void functions_define(struct known_functions *functions, const char *name, const char *body,
                      const char *result)
{
    if (body == NULL || !functions_body_may_change_names(functions, body)) {
        note_effect(functions, name, FUNCTION_MAY_CHANGE_ROWS);
        return;
    }
    note_effect(functions, name, FUNCTION_MAY_CHANGE_NAMES);
    functions->trigger_may_change_names |= is_named(result, "trigger");
    functions->event_trigger_may_change_names |= is_named(result, "event_trigger");
}
