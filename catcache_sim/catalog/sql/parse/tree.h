/* Reading libpg_query's trees. Every function takes NULL for a node that is not there. */
#ifndef CATALOG_SQL_PARSE_TREE_H
#define CATALOG_SQL_PARSE_TREE_H

#include "catalog/sql/parse/parser.h"
#include "input/lines.h"

#include <jansson.h>

/* What becomes of a query. */
enum execution {
    STORED,        /* as in a view or a default */
    RUN_FOR_ROWS,  /* to fill a table or a file; what its functions do to names is not followed */
    RUN,           /* INSERT and its kin */
    RUN_FOR_EFFECT /* SELECT or CALL, where a function that is not known may make something */
};

/* The statement that is being turned into actions. */
struct translator {
    struct parse_context *context;
    struct history *history; /* the context's */
    struct lines *lines;     /* to refuse the file */
    struct place place;
    const struct prepared *prepared;
    struct actions *statements; /* to which the statement's actions are added */
    size_t depth;               /* of statements within blocks */
    enum execution execution;
};

static inline struct translator executing(const struct translator *translator,
                                          enum execution execution)
{
    struct translator inner = *translator;
    inner.execution = execution;
    return inner;
}

/* A node is an object with one member, which is named for its type and holds its fields. */
const char *node_type(json_t *node);
json_t *node_fields(json_t *node);

static inline json_t *field(const json_t *fields, const char *name)
{
    return json_object_get(fields, name);
}

static inline json_t *last_of(json_t *array)
{
    return json_array_get(array, json_array_size(array) - 1);
}

static inline json_t *either_field(const json_t *fields, const char *name, const char *other_name)
{
    return field(fields, name) != NULL ? field(fields, name) : field(fields, other_name);
}

static inline bool flag(const json_t *fields, const char *name)
{
    return json_is_true(field(fields, name));
}

bool tree_field_is(const json_t *fields, const char *name, const char *value);

/* The elements of an array, or of a List node. */
json_t *tree_items(json_t *list);

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is declared */
#define FOR_EACH(item, list)                                                                       \
    for (json_t *item##_list = tree_items(list), *item = item##_list; item != NULL; item = NULL)   \
        for (size_t item##_index = 0; (item = json_array_get(item##_list, item##_index)) != NULL;  \
             item##_index++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* The argument of the DefElem with this name. */
json_t *tree_option(json_t *options, const char *name);

/* Of a plain string, a String node or a string constant. */
const char *tree_string(json_t *value);

struct name tree_name_of_text(const struct translator *translator, const char *text);
struct name tree_name(const struct translator *translator, json_t *value);
struct names tree_names(const struct translator *translator, json_t *list);

/* From a RangeVar, a TypeName, an ObjectWithArgs, a String or a list, less its last `skipped`
 * parts. */
struct path tree_path(const struct translator *translator, json_t *node, size_t skipped);

/* From text such as 'public."Orders"' that the server reads as a name. */
struct names tree_names_in_string(const struct translator *translator, const char *text,
                                  char separator);

/* KIND_NONE for one that has no name of its own, such as a cast. */
enum object_kind tree_kind(json_t *object_type);

/* Adds to the statement's own actions. */
static inline struct action *add_to_statement(const struct translator *translator,
                                              enum action_type type)
{
    return history_add_action(translator->history, translator->statements, type);
}

struct target *translator_add_use(const struct translator *translator, struct actions *uses,
                                  enum object_kind kind, struct path path);
struct alter *translator_add_alter(const struct translator *translator, enum object_kind kind,
                                   struct path path);
struct create_object *translator_add_create(const struct translator *translator,
                                            enum object_kind kind, struct path path);

/* Of one object; more can be added. */
struct drop *translator_add_drop(const struct translator *translator, struct actions *actions,
                                 struct target target);
void translator_add_unread(const struct translator *translator, const char *reason);

static inline struct path bare(struct name name)
{
    return (struct path){.name = name};
}

static inline bool has_if_exists(const json_t *fields)
{
    return flag(fields, "missing_ok");
}

static inline bool has_cascade(const json_t *fields)
{
    return tree_field_is(fields, "behavior", "DROP_CASCADE");
}

/* ADD COLUMN keeps its IF NOT EXISTS where other statements keep IF EXISTS. */
static inline enum on_conflict on_conflict_from(const json_t *fields)
{
    if (flag(fields, "if_not_exists") || flag(fields, "missing_ok"))
        return IF_NOT_EXISTS;
    return flag(fields, "replace") ? OR_REPLACE : RAISE_ERROR;
}

#endif
