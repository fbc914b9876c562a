#include "catalog/sql/parse/translations.h"
#include "support/system/text.h"

#include "catalog/file/reader.h"
#include "catalog/sql/parse/lexer.h"

#include <pgname/unsized.h>

enum {
    LONGEST_LOOKED_UP = 256
};

static void know_function(struct history *history, const char *name, bool makes_names)
{
    *number_map_at(&history->makes_names, string_intern(&history->functions, name, strlen(name))) |=
        makes_names;
}

/* NULL if it is not known. */
static const uint32_t *find_function(const struct history *history, const char *name)
{
    const uint32_t offset = string_find(&history->functions, name, strlen(name));
    return offset != NO_ID ? number_map_find(&history->makes_names, offset) : NULL;
}

static void know_builtin_functions(struct history *history)
{
    if (history->knows_builtin_functions)
        return;
    history->knows_builtin_functions = true;
    struct dataset catalog = builtin_catalog();
    for (size_t i = 0; i < catalog.count; i++)
        if (kind_of(&catalog_objects(&catalog)[i])->base == KIND_FUNCTION)
            know_function(history, dataset_string(&catalog, catalog_objects(&catalog)[i].name),
                          false);
    dataset_free(&catalog);
}

bool calls_maker_of_names(const struct history *history, const char *sql)
{
    struct token last = {0};
    for (struct token token = solid_token_at(sql, 0); token.type != TOKEN_END;
         token = solid_token_at(sql, token.end)) {
        char name[LONGEST_LOOKED_UP];
        if (is_symbol(sql, token, '(') &&
            pgname_parse_identifier(name, sizeof name, sql + last.start, last.end - last.start,
                                    PGNAME_UTF8, NULL) == PGNAME_OK) {
            const uint32_t *makes_names = find_function(history, name);
            if (makes_names != NULL && *makes_names)
                return true;
        }
        last = token;
    }
    return false;
}

bool may_make_names(const struct history *history, const char *body)
{
    for (struct token token = solid_token_at(body, 0); token.type != TOKEN_END;
         token = solid_token_at(body, token.end))
        if (is_word_among(body, token, "create alter drop execute"))
            return true;
    return strcasestr(body, "search_path") != NULL || calls_maker_of_names(history, body);
}

bool note_function(struct history *history, const char *name, const char *body)
{
    const bool makes_names = body != NULL && may_make_names(history, body);
    know_function(history, name, makes_names);
    return makes_names;
}

static const char *literal_argument(json_t *call, size_t index)
{
    return string_of(json_array_get(field(call, "args"), index));
}

/* NULL if the text is no name, as when it is an oid. */
static struct target *add_relation_in(const struct translator *translator, struct actions *uses,
                                      const char *text)
{
    if (text == NULL || text[strspn(text, "0123456789-")] == '\0')
        return NULL;
    const struct names parts = names_in_string(translator, text, '.');
    if (parts.count == 0)
        return NULL;
    struct path path = bare(parts.items[parts.count - 1]);
    if (parts.count > 1)
        path.schema = parts.items[parts.count - 2];
    return add_use(translator, uses, KIND_TABLE, path);
}

void add_cast(const struct translator *translator, struct actions *uses, json_t *cast)
{
    json_t *names = field(field(cast, "typeName"), "names");
    const char *type = string_of(json_array_get(names, json_array_size(names) - 1));
    if (type != NULL && strcmp(type, "regclass") == 0 &&
        field(field(cast, "typeName"), "arrayBounds") == NULL)
        add_relation_in(translator, uses, string_of(field(cast, "arg")));
}

static void add_search_path(const struct translator *translator, json_t *call)
{
    if (literal_argument(call, 1) == NULL) {
        add_unread(translator,
                   "it sets the search path to something that is worked out as it runs");
        return;
    }
    struct set_search_path *set =
        &add_to_statement(translator, ACTION_SET_SEARCH_PATH)->set_search_path;
    json_t *is_local = field(json_array_get(field(call, "args"), 2), "A_Const");
    set->schemas = names_in_string(translator, literal_argument(call, 1), ',');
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
        add_create(translator, KIND_REPLICATION_SLOT, bare(name_of_text(translator, first)));
    else if (is_named(name, "pg_drop_replication_slot"))
        add_drop(
            translator, translator->statements,
            (struct target){KIND_REPLICATION_SLOT, .path = bare(name_of_text(translator, first))});
}

static void check_effect(const struct translator *translator, const char *name)
{
    if (translator->is_for_effect)
        know_builtin_functions(translator->history);
    const uint32_t *makes_names = find_function(translator->history, name);
    if (makes_names != NULL && *makes_names)
        add_unread(
            translator,
            text("it calls %.80s, which runs statements that can make or change names", name));
    else if (makes_names == NULL && translator->is_for_effect)
        add_unread(
            translator,
            text("it calls %.80s, which is not defined here and may make or change names", name));
}

void add_call(const struct translator *translator, struct actions *uses, json_t *call)
{
    const struct path path = path_from(translator, field(call, "funcname"), 0);
    const char *name = path.name.text;
    if (name == NULL)
        return;
    if (is_named(name, "nextval currval setval pg_get_serial_sequence"))
        add_relation_in(translator, uses, literal_argument(call, 0));
    struct target *asked = is_named(name, "to_regclass")
                               ? add_relation_in(translator, uses, literal_argument(call, 0))
                               : NULL;
    if (asked != NULL) {
        asked->may_be_builtin = true;
        asked->may_be_missing = true;
    }
    if (translator->runs_now)
        add_builtin_effect(translator, name, call);
    if (path.schema.text != NULL && strcmp(path.schema.text, "pg_catalog") == 0)
        return;
    add_use(translator, uses, KIND_FUNCTION, path)->may_be_builtin = true;
    if (translator->runs_now)
        check_effect(translator, name);
}
