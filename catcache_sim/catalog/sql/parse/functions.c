#include "catalog/sql/parse/functions.h"

#include "catalog/file/reader.h"
#include "support/system/text.h"

#include <ctype.h>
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

/* NO_ID if no function has that name. */
static uint32_t key_of_token(const struct known_functions *functions, const char *sql,
                             struct token token)
{
    char name[LONGEST_LOOKED_UP];
    if (pgname_parse_identifier(name, sizeof name, sql + token.start, token.end - token.start,
                                PGNAME_UTF8, NULL) != PGNAME_OK)
        return NO_ID;
    return string_find(&functions->names, name, strlen(name));
}

/* Whether the text calls a function for which the map has the value. */
static bool calls_one_with(const struct known_functions *functions, const char *sql,
                           const struct number_map *map, uint32_t value)
{
    struct token last = {0};
    for (struct token token = token_after_space(sql, 0); token.type != TOKEN_END;
         token = token_after_space(sql, token.end)) {
        if (is_symbol(sql, token, '(') &&
            number_map_get(map, key_of_token(functions, sql, last)) == value)
            return true;
        last = token;
    }
    return false;
}

bool functions_calls_may_change_names(const struct known_functions *functions, const char *sql)
{
    return calls_one_with(functions, sql, &functions->effects, FUNCTION_MAY_CHANGE_NAMES);
}

bool functions_adds_suffix(const struct known_functions *functions, const char *sql,
                           struct token name)
{
    return number_map_get(&functions->adds_suffix, key_of_token(functions, sql, name)) != 0;
}

bool functions_calls_add_suffix(const struct known_functions *functions, const char *sql)
{
    return calls_one_with(functions, sql, &functions->adds_suffix, 1);
}

static bool may_be_in_name(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_';
}

/* As in '%s_%s'. */
static bool is_format_with_suffix(const char *body, struct token string)
{
    const char *end = body + string.end;
    for (const char *at = body + string.start; at < end; at++) {
        if (*at != '%')
            continue;
        const char *type = at + 1 + strspn(at + 1, "0123456789$");
        if (*type == 's' && (may_be_in_name(type[1]) || type[1] == '%'))
            return true;
    }
    return false;
}

/* As in start || i, start || '_old' and concat(start, i), but not in name || ' (a int)'. */
static bool body_adds_suffix(const char *body)
{
    struct token last = {0};
    for (struct token token = token_after_space(body, 0); token.type != TOKEN_END;
         token = token_after_space(body, token.end)) {
        if (token_is_among(body, token, "concat concat_ws") ||
            (is_string(token) && is_format_with_suffix(body, token)))
            return true;
        if (!is_string(last) && starts_with(body + token.start, "||")) {
            const struct token operand = token_after_space(body, token.start + strlen("||"));
            if (operand.type != TOKEN_STRING || may_be_in_name(body[operand.start + 1]))
                return true;
        }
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
    if (body != NULL && (body_adds_suffix(body) || functions_calls_add_suffix(functions, body)))
        *number_map_at(&functions->adds_suffix,
                       string_intern(&functions->names, name, strlen(name))) = 1;
    if (body == NULL || !functions_body_may_change_names(functions, body)) {
        note_effect(functions, name, FUNCTION_MAY_CHANGE_ROWS);
        return;
    }
    note_effect(functions, name, FUNCTION_MAY_CHANGE_NAMES);
    functions->trigger_may_change_names |= is_named(result, "trigger");
    functions->event_trigger_may_change_names |= is_named(result, "event_trigger");
}
