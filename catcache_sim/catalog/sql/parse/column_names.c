/* The name that the server gives to an expression's column, as its FigureColname does. */
#include "catalog/sql/parse/translations.h"

#include <pgname/unsized.h>

static const char *const fixed_names[][2] = {{"A_ArrayExpr", "array"},
                                             {"RowExpr", "row"},
                                             {"CoalesceExpr", "coalesce"},
                                             {"GroupingFunc", "grouping"},
                                             {"XmlSerialize", "xmlserialize"}};

/* IS_GREATEST gives greatest, and SVFOP_CURRENT_TIME_N current_time. */
static struct name name_from_constant(const struct translator *translator, json_t *constant)
{
    const char *prefix_end =
        json_is_string(constant) ? strchr(json_string_value(constant), '_') : NULL;
    if (prefix_end == NULL)
        return tree_name_of_text(translator, NULL);
    char word[32];
    snprintf(word, sizeof word, "%s", prefix_end + 1);
    size_t length = strlen(word);
    if (length >= 2 && strcmp(word + length - 2, "_N") == 0)
        length -= 2;
    word[length] = '\0';
    pgname_fold(word, length, PGNAME_UTF8);
    return tree_name_of_text(translator, word);
}

static struct name figure_name(const struct translator *translator, json_t *node, bool *is_weak);

static struct name name_of_sublink(const struct translator *translator, json_t *fields,
                                   bool *is_weak)
{
    if (tree_field_is(fields, "subLinkType", "EXISTS_SUBLINK"))
        return tree_name_of_text(translator, "exists");
    if (tree_field_is(fields, "subLinkType", "ARRAY_SUBLINK"))
        return tree_name_of_text(translator, "array");
    json_t *select = tree_field_is(fields, "subLinkType", "EXPR_SUBLINK")
                         ? node_fields(field(fields, "subselect"))
                         : NULL;
    json_t *target = node_fields(json_array_get(field(select, "targetList"), 0));
    if (field(target, "name") != NULL)
        return tree_name(translator, field(target, "name"));
    return figure_name(translator, field(target, "val"), is_weak);
}

/* A cast and a CASE give a name only if what is inside them has none. */
static struct name figure_name(const struct translator *translator, json_t *node, bool *is_weak)
{
    const char *type = node_type(node);
    json_t *fields = node_fields(node);
    for (size_t i = 0; i < LENGTH_OF(fixed_names); i++)
        if (strcmp(type, fixed_names[i][0]) == 0)
            return tree_name_of_text(translator, fixed_names[i][1]);
    if (strcmp(type, "ColumnRef") == 0 || strcmp(type, "FuncCall") == 0)
        return tree_name(translator, last_of(either_field(fields, "fields", "funcname")));
    if (strcmp(type, "A_Indirection") == 0 &&
        tree_string(last_of(field(fields, "indirection"))) != NULL)
        return tree_name(translator, last_of(field(fields, "indirection")));
    if (strcmp(type, "A_Indirection") == 0 || strcmp(type, "CollateClause") == 0)
        return figure_name(translator, field(fields, "arg"), is_weak);
    if (strcmp(type, "MinMaxExpr") == 0 || strcmp(type, "SQLValueFunction") == 0 ||
        strcmp(type, "XmlExpr") == 0)
        return name_from_constant(translator, field(fields, "op"));
    if (strcmp(type, "SubLink") == 0)
        return name_of_sublink(translator, fields, is_weak);
    const bool is_cast = strcmp(type, "TypeCast") == 0;
    if (!is_cast && strcmp(type, "CaseExpr") != 0)
        return tree_name_of_text(translator,
                                 tree_field_is(fields, "kind", "AEXPR_NULLIF") ? "nullif" : NULL);
    const struct name inner =
        figure_name(translator, field(fields, is_cast ? "arg" : "defresult"), is_weak);
    if (inner.text != NULL && !*is_weak)
        return inner;
    *is_weak = true;
    return is_cast ? tree_path(translator, field(fields, "typeName"), 0).name
                   : tree_name_of_text(translator, "case");
}

struct name translate_column_name(const struct translator *translator, json_t *expression)
{
    return figure_name(translator, expression, &(bool){false});
}
